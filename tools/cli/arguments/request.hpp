#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paralox/embed/file_importer.hpp"
#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/lab/run/limits.hpp"

namespace paralox::cli {

/// For a run that its user watches, and can stop.
inline constexpr lab::Limits kLiveLimits = {.run = {}, .maxOutput = 0};
/// For runs whose output is kept and shown later, so that nobody would see them run away.
inline constexpr lab::Limits kRecordedLimits = {};

/// The part of a command line that all commands read alike.
struct Request {
  std::vector<std::string> operands;
  std::vector<std::string> specs;
  /// The built-in models, and those in the files that the command line names.
  Catalog catalog;

  CacheMode cache = CacheMode::Poly;
  NativeMode native = NativeMode::On;
  bool gcStress = false;
  std::optional<std::uint64_t> maxSteps;
  std::optional<std::size_t> maxMemory;
  std::optional<std::size_t> maxOutput;

  bool full = false;

  /// The defaults, with what the options say instead.
  [[nodiscard]] lab::Limits limits(lab::Limits defaults) const {
    defaults.run.cache = cache;
    defaults.run.native = native;
    defaults.run.gcStress = gcStress;
    defaults.run.maxSteps = maxSteps.value_or(defaults.run.maxSteps);
    defaults.run.maxMemory = maxMemory.value_or(defaults.run.maxMemory);
    defaults.maxOutput = maxOutput.value_or(defaults.maxOutput);
    return defaults;
  }
  /// The same for a program that may import files. The importer must outlive its runs.
  [[nodiscard]] lab::Limits limits(lab::Limits defaults, const Importer& importer) const {
    defaults.run.importer = &importer;
    return limits(defaults);
  }
};

}  // namespace paralox::cli
