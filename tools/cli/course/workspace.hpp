#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/cli/course/packs.hpp"
#include "paralox/tools/cli/files/transaction.hpp"

namespace paralox::cli {

struct StudyRecord {
  std::string current;                        ///< The exercise that commands mean if they name none.
  std::map<std::string, std::string> passed;  ///< By exercise, a digest of the answer that passed.
  std::map<std::string, std::size_t> hints;   ///< By exercise, how many have been shown.
};

/// A student's folder: the answers and handouts, and under `.paralox` the pack, the progress and the copies
/// of what was replaced. Anything here may throw `CommandError`.
class Workspace {
 public:
  /// The one in `folder`, or in the nearest folder above it.
  static Workspace around(const std::filesystem::path& folder);
  static bool isAt(const std::filesystem::path& folder);
  /// A new one, or one with another pack or seed. It is on disk only after `writeCourse`.
  static Workspace planned(const std::filesystem::path& folder, const LoadedPack& pack,
                           const std::string& seed);

  [[nodiscard]] const course::Pack& pack() const { return source_.pack; }
  [[nodiscard]] const LoadedPack& source() const { return source_; }
  [[nodiscard]] const std::string& seed() const { return seed_; }
  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] std::filesystem::path folderOf(const course::Exercise& exercise) const;
  [[nodiscard]] std::filesystem::path answerPath(const course::Exercise& exercise) const;

  /// Writes the pack and the seed.
  void writeCourse(Transaction& files) const;
  /// Saves a copy of a file, and gives the copy's path, which no earlier copy has.
  [[nodiscard]] std::filesystem::path keepCopy(const std::filesystem::path& path, Transaction& files) const;

  /// A record that is missing or damaged reads as a new one, since checking again restores it.
  [[nodiscard]] StudyRecord record() const;
  /// Reads, changes and saves the record under a lock, so that commands in two terminals lose nothing.
  void update(const std::function<void(StudyRecord&)>& change) const;
  /// As `update`, and the files that `change` writes are saved with the record, all or none.
  void update(const std::function<void(StudyRecord&, Transaction&)>& change) const;

 private:
  Workspace(std::filesystem::path root, LoadedPack source, std::string seed);

  std::filesystem::path root_;
  LoadedPack source_;
  std::string seed_;
};

}  // namespace paralox::cli
