#include <fmt/core.h>

#include <algorithm>

#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/check/misconception.hpp"
#include "paralox/tools/course/check/prediction.hpp"
#include "paralox/tools/course/check/running.hpp"
#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/lab/text.hpp"

namespace paralox::course {
namespace {

bool saysError(std::string_view line) {
  const std::string text = lowered(line);
  return text == "error" || text.starts_with("error:");
}

class PredictExaminer final : public Examiner {
 public:
  explicit PredictExaminer(const Exercise& exercise) : exercise_(exercise) {
    for (const Variant& variant : exercise.variants)
      runs_.push_back(runRepeatably(variant, exercise.program, exercise.limits));
  }

  [[nodiscard]] Findings examine(const std::string& answer, Depth depth) const override {
    Findings findings;
    const std::vector<Prediction> predictions = predictionsIn(answer);
    for (std::size_t index = 0; index < runs_.size(); ++index)
      findings.checks.push_back(judge(predictions[index], index, depth));
    return findings;
  }

  [[nodiscard]] std::string_view tally() const override { return "predictions right"; }

 private:
  [[nodiscard]] std::vector<Prediction> predictionsIn(std::string_view answer) const {
    std::vector<std::string> headings;
    for (const Variant& variant : exercise_.variants) headings.push_back(headingFor(variant));
    std::vector<Prediction> predictions(headings.size());
    Prediction* current = nullptr;
    std::uint32_t number = 0;
    for (const std::string_view whole : lab::splitLines(answer)) {
      ++number;
      const std::string_view line = lab::trimmed(whole);
      if (const auto heading = std::ranges::find(headings, line); heading != headings.end()) {
        current = &predictions[static_cast<std::size_t>(heading - headings.begin())];
        current->heading = number;
      } else if (current != nullptr && !line.empty()) {
        current->lines.push_back({std::string(line), number});
      }
    }
    return predictions;
  }

  [[nodiscard]] Check judge(const Prediction& prediction, std::size_t index, Depth depth) const {
    const Variant& variant = exercise_.variants[index];
    Check check{"under " + variant.spec};
    if (prediction.lines.empty()) {
      const char* advice =
          prediction.heading == 0 ? "The line '{}' is missing." : "Write the output under '{}'.";
      check.remarks.push_back(
          {fmt::format(fmt::runtime(advice), headingFor(variant)), "", prediction.heading});
      return check;
    }
    const std::optional<std::size_t> right = prediction.firstMistake(runs_[index]);
    check.passed = !right;
    if (check.passed) return check;

    if (*right < prediction.lines.size()) {
      const Prediction::Line& wrong = prediction.lines[*right];
      check.remarks.push_back(
          {fmt::format("The first mistake is on line {}: {}", wrong.number, wrong.text), "", wrong.number});
    } else {
      check.remarks.push_back(
          {"Right so far, but there is more to come.", "", prediction.lines.back().number});
    }
    if (depth == Depth::Explanation) explainMistake(exercise_, variant, prediction, *right, check.remarks);
    return check;
  }

  const Exercise& exercise_;
  std::vector<lab::Transcript> runs_;
};

}  // namespace

std::optional<std::size_t> Prediction::firstMistake(const lab::Transcript& run) const {
  std::size_t right = 0;
  for (const std::string& printed : outputOf(run)) {
    const std::string_view text = lab::trimmed(printed);
    if (text.empty()) continue;
    if (right == lines.size() || lines[right].text != text) return right;
    ++right;
  }
  if (run.outcome.failure || !run.outcome.diagnostics.empty()) {
    if (right == lines.size() || !saysError(lines[right].text)) return right;
    ++right;
  }
  return right == lines.size() ? std::nullopt : std::optional(right);
}

std::string headingFor(const Variant& variant) { return "== " + variant.spec + " =="; }

std::unique_ptr<Examiner> predictExaminer(const Exercise& exercise) {
  return std::make_unique<PredictExaminer>(exercise);
}

}  // namespace paralox::course
