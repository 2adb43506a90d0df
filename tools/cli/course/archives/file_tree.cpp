#include "paralox/tools/cli/course/archives/file_tree.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "paralox/tools/cli/course/archives/archive_reader.hpp"
#include "paralox/tools/lab/render/sorting.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDeepestNesting = 4;
constexpr std::size_t kMostArchives = 100;

[[noreturn]] void failWith(std::error_code error) { throw course::Unreadable(error.message() + "."); }

course::TreeEntry fileOnDisk(const fs::path& location, std::string path, fs::file_type type) {
  if (type == fs::file_type::symlink) {
    return {std::move(path), [](std::size_t) -> std::string {
              throw course::Unreadable("It is a link, and links are not followed.");
            }};
  }
  const bool opensInPlace = type == fs::file_type::regular && course::isArchiveName(path);
  return {std::move(path),
          [place = location.string()](std::size_t most) { return readPlainFile(place, most); },
          opensInPlace ? location.string() : ""};
}

/// Gives the error, if the folder itself can't be listed.
std::error_code listFolder(const fs::path& folder, const std::string& below, bool followsLinks,
                           Allowance& allowance, course::FileTree& tree) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string path = below + entry->path().filename().string();
    // These three answer from the listing, and need no call to the system.
    std::error_code ignored;
    const fs::file_type type = !followsLinks && entry->is_symlink(ignored) ? fs::file_type::symlink
                               : entry->is_regular_file(ignored)           ? fs::file_type::regular
                               : entry->is_directory(ignored)              ? fs::file_type::directory
                                                                           : fs::file_type::unknown;
    if (course::isClutter(path)) {
      tree.push_back({path + "/"});
    } else if (type == fs::file_type::directory || (followsLinks && !entry->exists(ignored))) {
      const std::error_code flaw = listFolder(entry->path(), path + "/", false, allowance, tree);
      tree.push_back({.path = path + "/", .flaw = flaw ? flaw.message() + "." : ""});
    } else {
      allowance.takeFile();
      tree.push_back(fileOnDisk(entry->path(), path, type));
    }
  }
  return error;
}

course::FileTree listTree(const fs::path& root, bool followsLinks, Allowance& allowance) {
  course::FileTree tree;
  std::error_code ignored;
  if (course::isArchiveName(root.string()) && fs::is_regular_file(root, ignored)) {
    tree = readArchive({.path = root.string(), .location = root.string()}, allowance);
  } else if (const std::error_code error = listFolder(root, "", followsLinks, allowance, tree)) {
    failWith(error);
  }
  lab::stableSortBy(tree, &course::TreeEntry::path);
  return tree;
}

class ArchiveOpener {
 public:
  explicit ArchiveOpener(Allowance& allowance) : allowance_(allowance) {}

  void add(course::TreeEntry entry, std::size_t depth) {
    if (entry.isFolder() || !course::isArchiveName(entry.path)) return tree.push_back(std::move(entry));
    try {
      if (depth == kDeepestNesting)
        throw course::Unreadable("Archives may lie only " + std::to_string(kDeepestNesting) + " deep.");
      if (++opened_ > kMostArchives)
        throw course::Unreadable("A submission may hold " + lab::counted(kMostArchives, "archive") + ".");
      for (course::TreeEntry& inner : readArchive(entry, allowance_)) {
        inner.path.insert(0, entry.path + "/");
        inner.order = entry.order;
        add(std::move(inner), depth + 1);
      }
    } catch (const course::Unreadable& error) {
      if (dynamic_cast<const NotAnArchive*>(&error) != nullptr && course::isOnlyCompressed(entry.path))
        return tree.push_back(std::move(entry));
      tree.push_back({.path = entry.path + "/", .flaw = error.what()});
    }
  }

  course::FileTree tree;

 private:
  Allowance& allowance_;
  std::size_t opened_ = 0;
};

}  // namespace

std::string submissionName(const fs::path& path) {
  const fs::path whole = (fs::absolute(path) / "").lexically_normal().parent_path();
  return course::withoutArchiveEnding(whole.filename().string());
}

std::string readPlainFile(const fs::path& path, std::size_t most, std::uint64_t start) {
  std::error_code error;
  const bool isPlain = fs::is_regular_file(path, error);
  if (error) failWith(error);
  if (!isPlain) throw course::Unreadable("It is not a plain file.");
  std::string bytes(std::min<std::uintmax_t>(fs::file_size(path, error), most), '\0');
  std::ifstream file(path, std::ios::binary);
  if (start > 0) file.seekg(static_cast<std::streamoff>(start));
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!file.is_open() || file.bad()) failWith({errno, std::generic_category()});
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

course::FileTree openTree(const fs::path& root, Allowance& allowance) {
  return listTree(root, /*followsLinks=*/false, allowance);
}

course::FileTree openExport(const fs::path& root) {
  Allowance allowance = Allowance::forClass();
  return listTree(root, /*followsLinks=*/true, allowance);
}

course::FileTree withArchivesOpened(course::FileTree files, Allowance& allowance) {
  ArchiveOpener opener(allowance);
  for (course::TreeEntry& entry : files) opener.add(std::move(entry), 0);
  lab::stableSortBy(opener.tree, &course::TreeEntry::path);
  return std::move(opener.tree);
}

}  // namespace paralox::cli
