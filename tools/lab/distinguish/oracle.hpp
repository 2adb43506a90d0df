#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "paralox/tools/lab/run/transcript.hpp"

// The test oracle: the part that says whether a program shows a difference. It grades the program too, since
// one that runs cleanly under both variants teaches more than one that fails.
namespace paralox::lab::synthesis {

/// How well a program shows a difference, from worst to best.
enum class Grade {
  Nothing,     ///< The runs agree, or one was cut off.
  BothFail,    ///< They differ, and neither reaches its end.
  OnlyErrors,  ///< One fails, and they print the same.
  OneFails,    ///< One fails, and they print different things.
  Clean,
};

/// What the two variants did with one program.
struct RunPair {
  std::array<Transcript, 2> runs;
  Grade grade = Grade::Nothing;

  /// The top-level line at which a run failed, if one did.
  [[nodiscard]] std::optional<std::uint32_t> failingLine() const;
};

/// Runs programs under two variants.
class Oracle {
 public:
  Oracle(Variant first, Variant second) : variants_{std::move(first), std::move(second)} {}

  /// A program that can't reach the grade `wanted` may get `Nothing` without a second run.
  [[nodiscard]] RunPair run(const std::string& source, Grade wanted = Grade::Nothing) const;

 private:
  std::array<Variant, 2> variants_;
};

}  // namespace paralox::lab::synthesis
