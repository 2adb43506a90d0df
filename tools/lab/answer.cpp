#include "paralox/tools/lab/answer.hpp"

#include <algorithm>

#include "paralox/tools/lab/comparison.hpp"

namespace paralox::lab {
namespace {

std::uint64_t digestOf(const Cell& cell, std::uint32_t line) {
  const std::uint64_t place = std::uint64_t{line} << 4U | static_cast<std::uint64_t>(cell.kind);
  return std::hash<std::string>()(cell.text) ^ place << 28U;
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
    answer.items.push_back(digestOf(cellOf(printed), printed.failure ? 0 : printed.line));
  }
  answer.items.push_back(digestOf(endingOf(run.outcome), 0));
  return answer;
}

void AnswerMatcher::ignoreChanges(const Answer& run, const Answer& rerun) {
  const std::size_t length = std::min(run.items.size(), rerun.items.size());
  ignored_.resize(std::max(ignored_.size(), length));
  for (std::size_t index = 0; index < length; ++index) {
    if (run.items[index] != rerun.items[index]) ignored_[index] = true;
  }
}

std::optional<std::size_t> AnswerMatcher::firstDifference(const Answer& one, const Answer& other) const {
  const std::size_t length = std::min(one.items.size(), other.items.size());
  for (std::size_t index = 0; index < length; ++index) {
    if (one.items[index] != other.items[index] && (index >= ignored_.size() || !ignored_[index]))
      return index;
  }
  return std::nullopt;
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
