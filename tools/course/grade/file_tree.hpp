#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// The files of a folder or an archive, as a flat list. Grading sees only this, so an export grades the same
// whether it is unpacked or not.
namespace paralox::course {

/// Says why, in a sentence.
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// When a file was handed in, as far as the platform tells. Higher is later.
struct UploadOrder {
  std::uint64_t attempt = 0;  ///< A later attempt is meant to replace an earlier one.
  std::uint64_t file = 0;     ///< Among files that were handed in together, which is only a hint.
};

/// A file, or a folder. Folders are listed so that a student whose folder is empty still gets a row.
struct TreeEntry {
  std::string path;  ///< With `/` between folders, and after a folder's own name.
  /// Gives the first `most` bytes of a file, or throws `Unreadable`. Any thread may call it.
  std::function<std::string(std::size_t most)> read = {};
  std::string location = {};  ///< Of a plain file on disk, which can then be opened in place.
  std::string flaw = {};      ///< Why a folder could not be listed.
  UploadOrder order = {};

  [[nodiscard]] bool isFolder() const { return path.empty() || path.ends_with('/'); }
};

using FileTree = std::vector<TreeEntry>;

/// What follows the last `/`.
std::string_view fileNameIn(std::string_view path);

/// Whether it ends as the archives do that can be read: `.zip`, `.tar.gz`, `.7z` and so on.
bool isArchiveName(std::string_view path);

/// `ada` for `ada.tar.gz`. Any other name stays as it is.
std::string withoutArchiveEnding(std::string_view name);

/// Whether its name promises compression but no archive, as `data.txt.gz` does.
bool isOnlyCompressed(std::string_view path);

/// `adder.lox` for `adder-1.lox`, `adder (1).lox` or `adder(1).lox`. Any other name gives nothing.
std::string withoutCopyNumber(std::string_view name);

/// Where the first name in the path ends that is hidden, or is the folder that macOS adds to an archive.
/// Gives `npos` if there is none.
std::size_t endOfClutter(std::string_view path);

inline bool isClutter(std::string_view path) { return endOfClutter(path) != std::string_view::npos; }

}  // namespace paralox::course
