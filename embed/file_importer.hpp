#pragma once

#include <filesystem>

#include "paralox/core/host/importer.hpp"

namespace paralox {

/// Lets `import` read from the file system. Messages name each file by its path from the main program.
class FileImporter final : public Importer {
 public:
  /// For the program at `path`, which may import any file that this process can read. If `path` is not a
  /// file, as for a program that is typed or piped in, its imports start from the current folder.
  static FileImporter forProgram(const std::filesystem::path& path);
  /// For programs that may import only what is inside `folder`, whatever `..` and links they go through.
  /// Throws `std::filesystem::filesystem_error` if there is no such folder.
  static FileImporter within(const std::filesystem::path& folder);

  [[nodiscard]] std::string main() const override { return main_.string(); }
  [[nodiscard]] File find(const std::string& from, std::string_view path) const override;
  [[nodiscard]] std::string read(const File& file) const override;

 private:
  FileImporter() = default;

  void requireAllowed(const std::filesystem::path& path) const;

  std::filesystem::path main_;
  std::filesystem::path folder_;
  bool isConfined_ = false;
};

}  // namespace paralox
