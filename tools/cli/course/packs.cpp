#include "paralox/tools/cli/course/packs.hpp"

#include <array>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/none_of.hpp>

#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/files/data_folder.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

constexpr std::size_t kMostPackBytes = std::size_t{64} << 20U;
constexpr std::array kPackExtensions = {".toml", ".md", ".lox", ".txt"};

/// People often zip the pack's folder and not what it holds.
std::string topFolderOf(const course::FileTree& tree) {
  const std::string first = tree.empty() ? "" : tree.front().path;
  const std::string top = first.substr(0, first.find('/') + 1);
  const auto isBelowTop = [&](const course::TreeEntry& entry) { return entry.path.starts_with(top); };
  return ranges::all_of(tree, isBelowTop) ? top : "";
}

course::Files readPackFiles(const std::string& root) {
  std::string reading = root;
  try {
    Allowance allowance = Allowance::forHandIn();
    course::FileTree tree = openTree(root, allowance);
    for (const course::TreeEntry& entry : tree) {
      if (!entry.flaw.empty()) throw course::Unreadable("Can't read '" + entry.path + "': " + entry.flaw);
    }
    std::erase_if(tree, [](const course::TreeEntry& entry) { return entry.isFolder(); });
    const std::string top = course::isArchiveName(root) ? topFolderOf(tree) : "";
    if (ranges::count(tree, top + std::string(course::kManifestName), &course::TreeEntry::path) == 0)
      throw course::Unreadable("It has no " + std::string(course::kManifestName) + ", so it is no pack.");

    course::Files files;
    std::size_t room = kMostPackBytes;
    for (const course::TreeEntry& entry : tree) {
      const std::string& path = entry.path;
      if (ranges::none_of(kPackExtensions, [&](const char* ending) { return path.ends_with(ending); }))
        continue;
      reading = root + "/" + path;
      const std::string& bytes = files[path.substr(top.size())] = entry.read(room + 1);
      if (bytes.size() > room)
        throw course::Unreadable("A pack may hold " + lab::sizeText(kMostPackBytes) + ".");
      room -= bytes.size();
    }
    return files;
  } catch (const course::Unreadable& error) {
    throw CommandError(kUnreadable, "Can't read '" + reading + "': " + error.what());
  }
}

}  // namespace

LoadedPack loadPack(const std::string& path) {
  const std::string root = path == kBuiltInPack && !isTaken(path) ? dataFolder("course").string() : path;
  const course::Files files = readPackFiles(root);
  LoadedPack loaded;
  loaded.prefix = root.ends_with('/') ? root : root + "/";
  loaded.pack = parsePack(files, loaded.prefix);
  loaded.files = course::filesInUse(loaded.pack, files);
  return loaded;
}

LoadedPack loadExercises(const std::string& path) {
  LoadedPack loaded = loadPack(path);
  if (!loaded.pack.exercises.empty()) return loaded;
  throw CommandError(kBadPack, "'" + path + "' has no exercises. 'paralox pack add' makes one.");
}

LoadedPack loadFullPack(const std::string& path) {
  LoadedPack loaded = loadExercises(path);
  if (!loaded.pack.isStudentsCopy) return loaded;
  throw CommandError(kBadPack, "'" + path +
                                   "' is the students' copy, which has no solutions or hidden tests. " +
                                   "Use the pack that it was made from.");
}

course::Pack parsePack(const course::Files& files, const std::string& prefix) {
  try {
    return course::readPack(files);
  } catch (const course::PackError& error) {
    std::string text = "The pack has " + lab::counted(error.mistakes.size(), "mistake") + ".";
    for (const course::Mistake& mistake : error.mistakes) text += "\n" + prefix + mistake.text();
    throw CommandError(kBadPack, text);
  }
}

std::string validSeed(const std::string& seed) {
  if (!course::isSeed(seed)) refuse("--seed takes a short name on one line, with no space at either end.");
  return seed;
}

}  // namespace paralox::cli
