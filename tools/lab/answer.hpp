#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/transcript.hpp"

namespace paralox::lab {

/// What a run gave, reduced to what it takes to compare it with another.
struct Answer {
  /// A digest of each thing printed, and then of how the run ended.
  std::vector<std::uint64_t> items;
  bool isCutOff = false;
  std::uint64_t steps = 0;
};

Answer answerOf(const Transcript& run);

/// Compares answers, apart from the items that are not the same from one run to the next.
class AnswerMatcher {
 public:
  /// Takes two runs under one variant, and from now on ignores the items in which they differ.
  void ignoreChanges(const Answer& run, const Answer& rerun);
  /// The index of the first item that differs.
  [[nodiscard]] std::optional<std::size_t> firstDifference(const Answer& one, const Answer& other) const;

 private:
  std::vector<bool> ignored_;
};

/// A program, with all that it takes to run it again as it ran before.
struct Experiment {
  std::string_view source;
  Limits limits;
  SharedInput& input;

  /// Runs it for at most `steps` steps, and stops once it has printed `prints` times.
  [[nodiscard]] Answer rerun(const Variant& variant, std::size_t prints, std::uint64_t steps) const;
  /// The same within the usual limits, and observed. `onPrint` is called after each print.
  void observe(const Variant& variant, std::size_t prints, Observer& observer,
               const std::function<void()>& onPrint) const;
};

}  // namespace paralox::lab
