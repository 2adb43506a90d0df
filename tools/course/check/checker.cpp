#include "paralox/tools/course/check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/count_if.hpp>

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/feedback/abridgement.hpp"
#include "paralox/tools/course/feedback/score.hpp"
#include "paralox/tools/course/pack/formats.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

std::unique_ptr<Examiner> examinerFor(const Exercise& exercise) {
  switch (exercise.kind) {
    case ExerciseKind::Predict: return predictExaminer(exercise);
    case ExerciseKind::Classify: return classifyExaminer(exercise);
    case ExerciseKind::Identify: return identifyExaminer(exercise);
    case ExerciseKind::Model: return modelExaminer(exercise);
    case ExerciseKind::Write:
    case ExerciseKind::Repair: break;
  }
  return writeExaminer(exercise);
}

}  // namespace

std::size_t passesIn(const std::vector<Check>& checks) {
  return static_cast<std::size_t>(ranges::count_if(checks, &Check::passed));
}

std::vector<Check> checkRequirements(const Exercise& exercise, const Outline& answer,
                                     const Outline& starter) {
  std::vector<Check> checks;
  for (const Requirement& requirement : exercise.requirements) {
    const std::optional<Requirement::Breach> breach = requirement.breachIn(answer, starter);
    checks.push_back({requirement.name(), !breach});
    if (breach) checks.back().remarks.push_back({breach->text, "", breach->line});
  }
  return checks;
}

Checker::Checker(const Exercise& exercise) : exercise_(exercise), examiner_(examinerFor(exercise)) {
  passedByStarter_ = passesIn(examiner_->examine(starterFor(exercise, "starter"), Depth::Verdict).checks);
}

Checker::~Checker() = default;

Feedback Checker::check(std::string_view answer, Depth depth) const {
  if (auto flaw = whyNoText(answer)) return refusal(exercise_, std::move(*flaw));

  Findings findings = examiner_->examine(normalizeSource(answer), depth);
  const std::size_t total = findings.checks.size();
  const std::size_t passed = passesIn(findings.checks);
  const std::size_t unmet = findings.requirements.size() - passesIn(findings.requirements);
  Feedback feedback{.exercise = exercise_.id,
                    .points = exercise_.points,
                    .remarks = std::move(findings.remarks),
                    .probes = std::move(findings.probes),
                    .checks = std::move(findings.checks)};
  feedback.checks.insert(feedback.checks.end(), findings.requirements.begin(), findings.requirements.end());
  abridge(feedback);
  if (total == 0) {
    feedback.summary = feedback.remarks.front().text;
    return feedback;
  }
  feedback.passed = passed == total && unmet == 0;
  if (!feedback.passed && depth == Depth::Explanation) {
    if (std::string note = noteOnChangedPresets(exercise_); !note.empty())
      feedback.remarks.push_back({std::move(note)});
  }
  feedback.summary = fmt::format("{} of {} {}.", passed, total, examiner_->tally());
  if (unmet > 0)
    feedback.summary +=
        fmt::format(" {} {} not met.", lab::counted(unmet, "requirement"), unmet == 1 ? "is" : "are");
  // What the starter already gets right earns nothing.
  if (feedback.passed) {
    feedback.exactScore = exercise_.points;
  } else if (passed > passedByStarter_) {
    feedback.exactScore = exercise_.points * static_cast<double>(passed - passedByStarter_) /
                          static_cast<double>(total - passedByStarter_) / (unmet > 0 ? 2 : 1);
  }
  feedback.score = roundedScore(feedback.exactScore, feedback.points);
  return feedback;
}

std::optional<std::string> whyNoText(std::string_view answer) {
  if (answer.size() > kMostAnswerBytes)
    return "The file is over the limit of " + lab::sizeText(kMostAnswerBytes) + ".";
  const std::optional<Diagnostic> flaw = checkEncoding(normalizeSource(answer));
  return flaw ? std::optional(fmt::format("Line {}: {}", flaw->span.line, flaw->message)) : std::nullopt;
}

Feedback refusal(const Exercise& exercise, std::string reason) {
  return {.exercise = exercise.id,
          .points = exercise.points,
          .summary = reason,
          .remarks = {{std::move(reason)}}};
}

}  // namespace paralox::course
