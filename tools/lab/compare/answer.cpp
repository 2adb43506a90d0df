#include "paralox/tools/lab/compare/answer.hpp"

#include <algorithm>
#include <range/v3/algorithm/mismatch.hpp>

#include "paralox/tools/lab/compare/comparison.hpp"

namespace paralox::lab {
namespace {

std::uint64_t digestOf(const Cell& cell) {
  return cell.isSilent() ? 0
                         : std::hash<std::string>()(cell.text) ^ static_cast<std::uint64_t>(cell.kind) << 28U;
}

Transcript recordSome(const Experiment& experiment, const Variant& variant, RunOptions options,
                      std::size_t prints, const std::function<void()>& onPrint) {
  options.countLookUps = false;
  return record(variant, experiment.source, {options, experiment.limits.maxOutput}, experiment.input,
                [&](std::size_t printed) {
                  if (onPrint) onPrint();
                  if (printed >= prints) throw Halt(HaltCause::Host, "Enough has been printed.");
                });
}

}  // namespace

Answer answerOf(const Transcript& run) {
  Answer answer{.items = {}, .isCutOff = isCutOff(run.outcome), .steps = run.costs.steps};
  answer.items.reserve(run.printed.size() + 1);
  for (const Printed& printed : run.printed) {
    answer.items.push_back(digestOf(cellOf(printed)));
  }
  answer.items.push_back(digestOf(endingOf(run.outcome)));
  return answer;
}

std::optional<std::size_t> firstDifference(const Answer& one, const Answer& other) {
  const auto [left, right] = ranges::mismatch(one.items, other.items);
  if (left == one.items.end() || right == other.items.end()) return std::nullopt;
  return static_cast<std::size_t>(left - one.items.begin());
}

bool isOnlyCutShort(const std::array<const Answer*, 2>& answers, std::size_t difference, const Limits& limits,
                    const std::function<Answer(std::size_t, const Limits&)>& rerun) {
  if (!answers[0]->isCutOff || !answers[1]->isCutOff) return false;
  const auto endsThere = [&](std::size_t side) { return difference + 1 == answers[side]->items.size(); };
  if (endsThere(0) == endsThere(1)) return endsThere(0) && difference > 0;

  Limits wider = limits;
  const auto widen = [](auto& limit) {
    limit = std::max(limit, 2 * limit);
  };  // If doubling overflows, the limit stays.
  widen(wider.run.maxSteps);
  widen(wider.run.maxMemory);
  widen(wider.maxOutput);
  const std::size_t shorter = endsThere(0) ? 0 : 1;
  const Answer longer = rerun(shorter, wider);
  return difference < longer.items.size() &&
         longer.items[difference] == answers[1 - shorter]->items[difference];
}

Answer Experiment::rerun(const Variant& variant, std::size_t prints, std::uint64_t steps) const {
  RunOptions options = limits.run;
  options.maxSteps = options.maxSteps == 0 ? steps : std::min(steps, options.maxSteps);
  return answerOf(recordSome(*this, variant, options, prints, nullptr));
}

void Experiment::observe(const Variant& variant, std::size_t prints, Observer& observer,
                         const std::function<void()>& onPrint) const {
  RunOptions options = limits.run;
  options.observer = &observer;
  recordSome(*this, variant, options, prints, onPrint);
}

}  // namespace paralox::lab
