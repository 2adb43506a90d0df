#include "paralox/tools/cli/files/transaction.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <vector>

#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/interrupts.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

void mustSucceed(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// `replaced` is the status of the file that this one is to replace, if there is one.
void writeDraft(const fs::path& path, std::string_view bytes, const struct stat* replaced) {
  const int descriptor =
      open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaced != nullptr ? 0600 : 0666);
  mustSucceed(descriptor >= 0);
  bool isFine = true;
  while (isFine && !bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    isFine = count >= 0;
    if (isFine) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  // Without the sync, a power cut could leave neither the old content nor the new.
  if (isFine && replaced != nullptr)
    isFine = fchmod(descriptor, replaced->st_mode) == 0 && fsync(descriptor) == 0;
  const int error = errno;
  const bool closed = close(descriptor) == 0;
  if (!isFine) errno = error;
  mustSucceed(isFine && closed);
}

void writeStream(const fs::path& path, const std::string& bytes) {
  std::ofstream stream(path, std::ios::binary | std::ios::app);
  stream << bytes;
  stream.close();
  if (!stream)
    throw CommandError(
        kUnwritable, "Can't write '" + path.string() + "': " + std::generic_category().message(errno) + ".");
}

/// The drafts of one commit. A new folder is drafted whole and renamed once, so that not even `kill -9`
/// leaves half of it under its name. The destructor removes all that is temporary.
class Staging {
 public:
  Staging() = default;
  ~Staging() {
    std::error_code ignored;
    for (const auto& [place, step] : steps_) {
      if (!step.draft.empty()) fs::remove_all(step.draft, ignored);
      if (!step.backup.empty()) fs::remove(step.backup, ignored);
    }
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  void write(const fs::path& path, const std::string& bytes) {
    fs::path target = fs::weakly_canonical(fs::absolute(path));
    // A link that is still there leads to a file that is yet to be made.
    if (fs::is_symlink(target))
      target = fs::weakly_canonical(target.parent_path() / fs::read_symlink(target));
    struct stat status = {};
    if (stat(target.c_str(), &status) == 0) {
      if (S_ISDIR(status.st_mode)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
      mustSucceed(access(target.c_str(), W_OK) == 0);
      return writeDraft(draftFor(target), bytes, &status);
    }
    fs::path top = target;
    while (!isTaken(top.parent_path())) top = top.parent_path();
    const fs::path draft = top == target ? draftFor(top) : draftFor(top) / target.lexically_relative(top);
    fs::create_directories(draft.parent_path());
    writeDraft(draft, bytes, nullptr);
  }

  void remove(const fs::path& path) {
    if (fs::is_regular_file(path)) steps_.try_emplace(fs::canonical(path.parent_path()) / path.filename());
  }

  /// Puts each draft in its place, or else leaves all as it was. `culprit` names the place of a failure.
  void apply(fs::path& culprit) {
    try {
      for (auto& [place, step] : steps_) {
        culprit = place;
        if (isTaken(place)) setAside(place, step);
        step.draft.empty() ? static_cast<void>(fs::remove(place)) : fs::rename(step.draft, place);
        step.isDone = true;
      }
    } catch (const std::system_error&) {
      undo();
      throw;
    }
  }

 private:
  struct Step {
    fs::path draft;  ///< Empty for a removal.
    fs::path backup;
    bool isDone = false;
  };

  fs::path nameBeside(const fs::path& place) {
    for (;;) {
      fs::path name = place.parent_path() /
                      (".paralox-" + std::to_string(getpid()) + "-" + std::to_string(++names_) + ".part");
      if (!isTaken(name)) return name;
    }
  }

  const fs::path& draftFor(const fs::path& place) {
    Step& step = steps_[place];
    if (step.draft.empty()) step.draft = nameBeside(place);
    return step.draft;
  }

  void setAside(const fs::path& place, Step& step) {
    // A folder here was made by another process since the drafts were written, and is not ours to replace.
    if (fs::is_directory(place)) throw std::system_error(std::make_error_code(std::errc::file_exists));
    const fs::path backup = nameBeside(place);
    // With a second link, a reader never finds the file missing. Not every file system has links.
    if (link(place.c_str(), backup.c_str()) != 0) fs::rename(place, backup);
    step.backup = backup;
  }

  void undo() {
    for (auto& [place, step] : steps_) {
      std::error_code error;
      if (!step.backup.empty()) {
        fs::rename(step.backup, place, error);
        if (error) step.backup.clear();  // It is the only copy, so it stays.
      } else if (step.isDone) {
        fs::rename(place, step.draft, error);
      }
    }
  }

  std::map<fs::path, Step> steps_;
  std::size_t names_ = 0;
};

}  // namespace

void Transaction::write(const fs::path& path, std::string bytes) { changes_[path] = std::move(bytes); }

void Transaction::remove(const fs::path& path) { changes_[path] = std::nullopt; }

void Transaction::commit() const {
  // A pipe waits for its reader, so these come while Ctrl-C still works.
  for (const auto& [path, bytes] : changes_) {
    if (bytes && isStream(path)) writeStream(path, *bytes);
  }
  const HeldSignals held;
  fs::path culprit;
  try {
    Staging staging;
    for (const auto& [path, bytes] : changes_) {
      if (isStream(path)) continue;
      culprit = path;
      bytes ? staging.write(path, *bytes) : staging.remove(path);
      if (HeldSignals::isWaiting()) throw std::system_error(std::make_error_code(std::errc::interrupted));
    }
    staging.apply(culprit);
  } catch (const std::system_error& error) {
    throw CommandError(kUnwritable, "Can't write '" + culprit.string() + "': " + error.code().message() +
                                        ". Nothing was changed.");
  }
  for (const auto& [path, bytes] : changes_) {
    if (!bytes) rmdir(path.parent_path().c_str());
  }
}

void saveFile(const fs::path& path, std::string bytes) {
  Transaction transaction;
  transaction.write(path, std::move(bytes));
  transaction.commit();
}

bool isStream(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_other(path, ignored)) return true;
  // These stand for a file that is already open, even if the shell has made that a plain one.
  const fs::path plain = path.lexically_normal();
  return plain == "/dev/stdout" || plain == "/dev/stderr" || plain.parent_path() == "/dev/fd" ||
         plain.parent_path() == "/proc/self/fd";
}

bool isTaken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

}  // namespace paralox::cli
