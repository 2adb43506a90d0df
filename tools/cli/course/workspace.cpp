#include "paralox/tools/cli/course/workspace.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/render/json.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;
using lab::Json;

constexpr int kWorkspaceFormat = 1;
constexpr const char* kOwnFolder = ".paralox";
constexpr const char* kCourseFile = ".paralox/course.json";
constexpr const char* kProgressFile = ".paralox/progress.json";
constexpr const char* kCopiesFolder = ".paralox/copies";

/// Throws `Json::exception` if the file is damaged.
Json readStored(const fs::path& path) {
  Json stored = Json::parse(readProgram(path.string()));
  if (stored.at("format").get<int>() <= kWorkspaceFormat) return stored;
  throw CommandError(kBadPack, "'" + path.string() + "' was written by a later Paralox. Update this one.");
}

class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  ~FolderLock() { close(descriptor_); }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

Json jsonOf(const StudyRecord& record) {
  return {{"format", kWorkspaceFormat},
          {"current", record.current},
          {"passed", record.passed},
          {"hints", record.hints}};
}

}  // namespace

Workspace::Workspace(fs::path root, LoadedPack source, std::string seed)
    : root_(std::move(root)), source_(std::move(source)), seed_(std::move(seed)) {}

bool Workspace::isAt(const fs::path& folder) { return isTaken(folder / kCourseFile); }

Workspace Workspace::around(const fs::path& folder) {
  std::error_code error;
  fs::path root = fs::canonical(folder, error);
  if (error)
    throw CommandError(kUnreadable, "Can't read '" + folder.string() + "': " + error.message() + ".");
  for (; !isAt(root); root = root.parent_path()) {
    if (root != root.parent_path()) continue;
    refuse("This is not a course's folder. Go to yours, or start one with: paralox exercise init DIR");
  }
  const fs::path file = root / kCourseFile;
  try {
    const Json stored = readStored(file);
    course::Files files;
    for (const auto& entry : stored.at("files").items())
      files[entry.key()] = entry.value().get<std::string>();
    course::Pack pack = parsePack(files, file.string() + ": ");
    if (!pack.exercises.empty())
      return {root, {std::move(pack), std::move(files), ""}, stored.at("seed").get<std::string>()};
  } catch (const Json::exception&) {
    // Reported below.
  }
  throw CommandError(kBadPack, "'" + file.string() +
                                   "' is damaged. Delete it and run 'paralox exercise init' on this folder "
                                   "again; your answers stay as they are.");
}

Workspace Workspace::planned(const fs::path& folder, const LoadedPack& pack, const std::string& seed) {
  std::error_code error;
  fs::path root = fs::weakly_canonical(fs::absolute(folder), error);
  if (error)
    throw CommandError(kUnwritable, "Can't write '" + folder.string() + "': " + error.message() + ".");
  return {std::move(root), pack, seed};
}

void Workspace::writeCourse(Transaction& files) const {
  Json texts = Json::object();
  for (const auto& [path, text] : source_.files) texts[path] = text;
  files.write(root_ / kCourseFile,
              lab::jsonText({{"format", kWorkspaceFormat}, {"seed", seed_}, {"files", texts}}));
}

fs::path Workspace::folderOf(const course::Exercise& exercise) const { return root_ / exercise.folder(); }

fs::path Workspace::answerPath(const course::Exercise& exercise) const {
  return folderOf(exercise) / exercise.answerName();
}

fs::path Workspace::keepCopy(const fs::path& path, Transaction& files) const {
  fs::path copy;
  for (int number = 1; copy.empty() || isTaken(copy) || files.changes(copy); ++number)
    copy = root_ / kCopiesFolder /
           (path.stem().string() + "." + std::to_string(number) + path.extension().string());
  try {
    files.write(copy, readPlainFile(path, SIZE_MAX));
  } catch (const course::Unreadable& error) {
    throw CommandError(kUnreadable, "Can't keep a copy of '" + path.string() + "': " + error.what());
  }
  return copy;
}

StudyRecord Workspace::record() const {
  if (!isTaken(root_ / kProgressFile)) return {};
  try {
    const Json stored = readStored(root_ / kProgressFile);
    return {stored.at("current").get<std::string>(), stored.at("passed").get<decltype(StudyRecord::passed)>(),
            stored.at("hints").get<decltype(StudyRecord::hints)>()};
  } catch (const Json::exception&) {
    return {};
  }
}

void Workspace::update(const std::function<void(StudyRecord&)>& change) const {
  update([&](StudyRecord& record, Transaction& /*files*/) { change(record); });
}

void Workspace::update(const std::function<void(StudyRecord&, Transaction&)>& change) const {
  const FolderLock lock(root_ / kOwnFolder);
  StudyRecord changed = record();
  const Json before = jsonOf(changed);
  Transaction files;
  change(changed, files);
  if (const Json after = jsonOf(changed); after != before)
    files.write(root_ / kProgressFile, lab::jsonText(after, 2));
  files.commit();
}

}  // namespace paralox::cli
