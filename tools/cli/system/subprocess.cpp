#include "paralox/tools/cli/system/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <utility>

#include "paralox/tools/cli/system/interrupts.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it.

namespace paralox::cli {
namespace {

using Ending = SubprocessResult::Ending;

class Pipe {
 public:
  Pipe() {
    if (pipe(ends_.data()) != 0) return;
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close(ends_[0]);
    closeWriter();
  }

  [[nodiscard]] int reader() const { return ends_[0]; }
  [[nodiscard]] int writer() const { return ends_[1]; }
  void closeWriter() { close(std::exchange(ends_[1], -1)); }

 private:
  std::array<int, 2> ends_{-1, -1};
};

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Gives 0 or an `errno`.
int spawn(const Subprocess& job, const Pipe& output, const Pipe& errors, pid_t& child) {
  std::vector<std::string> arguments = job.arguments;
  std::vector<std::string> settings{"LC_ALL=C.UTF-8", "TMPDIR=" + job.folder.string()};
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view setting = *each;
    if (!setting.starts_with("LC_ALL=") && !setting.starts_with("TMPDIR=")) settings.emplace_back(setting);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, job.input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.writer(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.writer(), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, job.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&child, arguments.front().c_str(), &actions, &attributes,
                                 pointersTo(arguments).data(), pointersTo(settings).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

void limitMemory([[maybe_unused]] pid_t child) {
#ifdef __linux__
  constexpr rlim_t kMostBytes = rlim_t{2} << 30U;
  const rlimit data{kMostBytes, kMostBytes};
  const rlimit noCore{0, 0};
  prlimit(child, RLIMIT_DATA, &data, nullptr);
  prlimit(child, RLIMIT_CORE, &noCore, nullptr);
#endif
}

/// It is left as a zombie, so that its group's number can't be given to another before the kill.
bool hasEnded(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// Collects what it writes, until it ends or passes a limit.
Ending watch(const Subprocess& job, pid_t child, std::array<pollfd, 2> streams, SubprocessResult& result) {
  constexpr int kPollMilliseconds = 10;
  const auto deadline = std::chrono::steady_clock::now() + job.time;
  std::array<char, BUFSIZ> buffer{};
  while (std::chrono::steady_clock::now() < deadline && !HeldSignals::isWaiting()) {
    const bool isOver = hasEnded(child);
    const int ready = poll(streams.data(), streams.size(), isOver ? 0 : kPollMilliseconds);
    if (ready == 0 && isOver) return Ending::Exited;
    for (pollfd& stream : streams) {
      if (ready <= 0 || stream.revents == 0) continue;
      std::string& text = &stream == streams.data() ? result.output : result.errors;
      const ssize_t count = read(stream.fd, buffer.data(), buffer.size());
      if (count == 0) stream.fd = -1;
      if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
      if (job.maxOutput == 0 || text.size() <= job.maxOutput) continue;
      text.resize(text.rfind('\n', job.maxOutput) + 1);
      return Ending::TooMuchOutput;
    }
  }
  return Ending::OutOfTime;
}

}  // namespace

SubprocessResult runSubprocess(const Subprocess& job) {
  Pipe output;
  Pipe errors;
  if (output.reader() < 0 || errors.reader() < 0) return {Ending::NotStarted, errno};
  pid_t child = 0;
  if (const int error = spawn(job, output, errors, child); error != 0) return {Ending::NotStarted, error};
  limitMemory(child);
  output.closeWriter();
  errors.closeWriter();

  SubprocessResult result;
  result.ending = watch(job, child, {{{output.reader(), POLLIN, 0}, {errors.reader(), POLLIN, 0}}}, result);
  kill(-child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (result.ending == Ending::Exited && WIFSIGNALED(status)) result.ending = Ending::Signalled;
  result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return result;
}

}  // namespace paralox::cli
