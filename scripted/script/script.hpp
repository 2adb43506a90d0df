#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paralox/core/host/importer.hpp"
#include "paralox/objmodel/variant.hpp"
#include "paralox/scripted/script/subject.hpp"

namespace paralox::scripted {

/// A script is loaded again for each thread and each choice of settings. This keeps what it imported the
/// first time, so that the model stays the same when a file changes, and outlives the importer that it was
/// made with.
class RecordedImports final : public Importer {
 public:
  RecordedImports(const Importer* files, std::string identity)
      : files_(files), identity_(std::move(identity)) {}

  /// From here on nothing is added, so any thread may use it.
  void close() { files_ = nullptr; }

  [[nodiscard]] std::string main() const override { return identity_; }
  [[nodiscard]] File find(const std::string& from, std::string_view path) const override;
  [[nodiscard]] std::string read(const File& file) const override;

 private:
  const Importer* files_;
  std::string identity_;
  mutable std::map<std::pair<std::string, std::string>, File> found_;
  mutable std::map<std::string, std::string> sources_;
};

struct Script {
  FileName file;
  std::string source;
  RecordedImports imports;
  Catalog bases;
  RunOptions limits;
  std::vector<HookFamily> families;
  std::optional<Variant> base = {};  ///< What `base` meant when the script first ran.

  /// The preludes of all families, after what they share.
  [[nodiscard]] std::string prelude() const;
};

}  // namespace paralox::scripted
