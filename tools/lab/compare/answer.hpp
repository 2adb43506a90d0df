#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/run/transcript.hpp"

// To find the rule behind a difference, the lab runs a program again under many variants, and asks only
// whether the result changed. So it keeps a hash of each line of a result, and not the text.
namespace paralox::lab {

/// What a run gave, reduced to what it takes to compare it with another.
struct Answer {
  /// A digest of each thing printed, and then of how the run ended.
  std::vector<std::uint64_t> items;
  bool isCutOff = false;
  std::uint64_t steps = 0;
};

Answer answerOf(const Transcript& run);

/// The index of the first item that differs.
std::optional<std::size_t> firstDifference(const Answer& one, const Answer& other);

/// Whether two runs first differ only because limits stopped them at different points. If one got further,
/// `rerun` runs the other, by its index, within wider limits, and that must then print the same.
bool isOnlyCutShort(const std::array<const Answer*, 2>& answers, std::size_t difference, const Limits& limits,
                    const std::function<Answer(std::size_t, const Limits&)>& rerun);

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
