#pragma once

#include <cstdint>
#include <string>

#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// What a grader may use, or needs.
struct Resources {
  std::uint64_t megabytes = 0;
  std::uint64_t minutes = 0;
};

/// From docs/troubleshooting.md in gradescope/autograder_samples.
inline constexpr Resources kGradescopeDefaults = {.megabytes = 768, .minutes = 10};

struct GradingCost {
  Resources needed;
  std::string hungriest;  ///< The id of the exercise that needs the most memory.
  std::string slowest;
};

/// What Gradescope needs for one submission in which every run goes to the pack's limits. There must be an
/// exercise.
GradingCost worstCostOf(const Pack& pack);

}  // namespace paralox::course
