#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/lab/limits.hpp"

namespace paralox::cli {

class Console;
struct Request;

/// Gives the exit status.
using Command = int (*)(const Request&, Console&);

/// For a run that its user watches, and can stop.
inline constexpr lab::Limits kLiveLimits = {.run = {}, .maxOutput = 0};
/// For runs whose output is kept and shown later, so that nobody would see them run away.
inline constexpr lab::Limits kRecordedLimits = {};

/// What the command line asks for.
struct Request {
  Command command = nullptr;
  std::vector<std::string> operands;
  std::vector<std::string> specs;

  CacheMode cache = CacheMode::Poly;
  bool gcStress = false;
  std::optional<std::uint64_t> maxSteps;
  std::optional<std::size_t> maxMemory;
  std::optional<std::size_t> maxOutput;

  bool full = false;
  bool bytecode = false;
  bool verbose = false;
  std::vector<std::string> excluded;
  std::size_t jobs = 0;  ///< 0 is one for each processor.

  /// The defaults, with what the options say instead.
  [[nodiscard]] lab::Limits limits(lab::Limits defaults) const {
    defaults.run.cache = cache;
    defaults.run.gcStress = gcStress;
    defaults.run.maxSteps = maxSteps.value_or(defaults.run.maxSteps);
    defaults.run.maxMemory = maxMemory.value_or(defaults.run.maxMemory);
    defaults.maxOutput = maxOutput.value_or(defaults.maxOutput);
    return defaults;
  }
};

}  // namespace paralox::cli
