#include "paralox/tools/course/grade/file_tree.hpp"

#include <algorithm>
#include <array>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/course/pack/comments.hpp"

namespace paralox::course {
namespace {

// Longer ones first. The bare `.gz` is there since Canvas renames a second upload to `answers.tar-1.gz`.
constexpr std::array<std::string_view, 15> kArchiveEndings = {
    ".zip", ".7z",   ".rar", ".tar", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst",
    ".tgz", ".tbz2", ".txz", ".gz",  ".bz2",    ".xz",      ".zst"};

std::size_t archiveEndingLength(std::string_view path) {
  const std::string name = lowered(fileNameIn(path));
  const auto* ending =
      ranges::find_if(kArchiveEndings, [&](std::string_view each) { return name.ends_with(each); });
  return ending == kArchiveEndings.end() ? 0 : ending->size();
}

}  // namespace

std::string_view fileNameIn(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool isArchiveName(std::string_view path) { return archiveEndingLength(path) > 0; }

std::string withoutArchiveEnding(std::string_view name) {
  return std::string(name.substr(0, name.size() - archiveEndingLength(name)));
}

std::size_t endOfClutter(std::string_view path) {
  for (std::size_t start = 0; start < path.size();) {
    const std::size_t end = std::min(path.find('/', start), path.size());
    const std::string_view name = path.substr(start, end - start);
    // A student who has only one name is often enrolled with a dot for the other: ". Sukarno".
    if ((name.starts_with('.') && !name.starts_with(". ")) || name == "__MACOSX") return end;
    start = end + 1;
  }
  return std::string_view::npos;
}

}  // namespace paralox::course
