#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace paralox::cli {

/// Changes to files that take effect together or not at all. Every command that writes goes through one.
///
/// Nothing touches the disk before `commit`, so until then a command can fail or be interrupted freely.
/// `commit` first writes drafts beside their places, which is the part that a full disk can stop, and then
/// renames them. If anything fails it undoes each step. Ctrl-C waits until the files are all old or all new.
class Transaction {
 public:
  /// Creates or replaces a file, and makes the folders that it needs. A file that is replaced keeps its
  /// permissions, and a link to it stays a link. A stream is only written to, first, and that can't be
  /// undone.
  void write(const std::filesystem::path& path, std::string bytes);
  /// Removes a file if it is there, and its folder if that leaves it empty. A later `write` cancels this.
  void remove(const std::filesystem::path& path);
  [[nodiscard]] bool changes(const std::filesystem::path& path) const { return changes_.contains(path); }

  /// Throws `CommandError`.
  void commit() const;

 private:
  std::map<std::filesystem::path, std::optional<std::string>> changes_;
};

/// A transaction of one file.
void saveFile(const std::filesystem::path& path, std::string bytes);

/// Whether it is a pipe, a device or a name such as /dev/stdout, which can be written to but not replaced.
bool isStream(const std::filesystem::path& path);

/// Whether anything has that name, even a broken link.
bool isTaken(const std::filesystem::path& path);

}  // namespace paralox::cli
