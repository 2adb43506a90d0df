#include "paralox/tools/cli/course/packs.hpp"

#include <map>

#include "paralox/tools/api/course.hpp"
#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/files/data_folder.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

constexpr std::size_t kMostPackBytes = std::size_t{64} << 20U;

course::Files readPackFiles(const std::string& root) {
  std::string reading = root;
  try {
    Allowance allowance = Allowance::forHandIn();
    const course::FileTree tree = openTree(root, allowance);
    api::page::Listing listing{{}, course::isArchiveName(root)};
    std::map<std::string, const course::TreeEntry*> entries;
    for (const course::TreeEntry& entry : tree) {
      if (!entry.flaw.empty()) throw course::Unreadable("Can't read '" + entry.path + "': " + entry.flaw);
      listing.paths.push_back(entry.path);
      entries[entry.path] = &entry;
    }

    course::Files files;
    std::size_t room = kMostPackBytes;
    for (const auto& [name, path] : api::packFilesIn(listing)) {
      reading = root + "/" + path;
      const std::string& bytes = files[name] = entries.at(path)->read(room + 1);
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
