#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

inline constexpr std::size_t kMostProbes = 20;

/// The programs of one file, each run under every variant of an exercise.
struct Probing {
  std::vector<Probe> probes;
  std::optional<Remark> objection = {};  ///< Why none of them counts.

  /// Whether some program prints other lines under the two variants, or fails under only one.
  [[nodiscard]] bool separates(std::size_t first, std::size_t second) const;
  /// Why a difference that the student can see between the two does not count, if there is one.
  [[nodiscard]] std::optional<Remark> nearMiss(std::size_t first, std::size_t second) const;
};

/// A line `// ---` stands between two programs. Each starts with enough blank lines to keep the file's line
/// numbers. It stops one past the limit.
std::vector<std::string> programsIn(std::string_view text);

/// Observations are labelled `L1`, `L2`, ...
Probing runProbes(const Exercise& exercise, const std::string& text);

}  // namespace paralox::course
