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

bool isOnlyCompressed(std::string_view path) {
  const std::string name = lowered(fileNameIn(path));
  return name.find(".tar") == std::string::npos &&
         (name.ends_with(".gz") || name.ends_with(".bz2") || name.ends_with(".xz") || name.ends_with(".zst"));
}

std::string withoutCopyNumber(std::string_view name) {
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  const bool isBracketed = name.substr(0, dot).ends_with(')');
  const std::string_view stem = name.substr(0, dot - (isBracketed ? 1 : 0));
  const std::size_t mark = stem.find_last_not_of("0123456789");
  if (mark == std::string_view::npos || mark + 1 == stem.size() || stem[mark] != (isBracketed ? '(' : '-'))
    return "";
  std::string_view plain = stem.substr(0, mark);
  if (plain.ends_with(' ')) plain.remove_suffix(1);
  return std::string(plain).append(name.substr(dot));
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
