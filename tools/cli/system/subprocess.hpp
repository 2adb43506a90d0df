#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace paralox::cli {

/// Another program to run. No shell reads its arguments.
struct Subprocess {
  std::vector<std::string> arguments;
  std::filesystem::path folder;  ///< Where it runs, and keeps its temporary files.
  std::filesystem::path input;
  std::chrono::seconds time;
  std::size_t maxOutput = 0;  ///< On each stream; 0 is no limit.
};

struct SubprocessResult {
  enum class Ending { Exited, Signalled, OutOfTime, TooMuchOutput, NotStarted };
  Ending ending = Ending::Exited;
  int code = 0;  ///< Its exit status, its signal, or the `errno` for not starting.
  std::string output = {};
  std::string errors = {};
};

/// Runs it in a process group of its own, all of which is killed before this returns. The terminal's Ctrl-C
/// does not reach such a group, so the caller should hold signals: the run ends early when one is waiting.
SubprocessResult runSubprocess(const Subprocess& job);

}  // namespace paralox::cli
