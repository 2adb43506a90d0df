// Checks predictions of a program's output. They are typed or pasted by hand, so the form of a heading, notes
// and odd spaces are forgiven, while the text of each line must be exact.

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <set>

#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/check/misconception.hpp"
#include "paralox/tools/course/check/prediction.hpp"
#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

bool isNote(std::string_view line) { return line.starts_with("//"); }

/// Whether the line is that text, perhaps with a `// note` after it. The text itself may hold `//`.
bool says(std::string_view line, std::string_view text) {
  if (!line.starts_with(text)) return false;
  const std::string_view rest = lab::trimmed(line.substr(text.size()));
  return rest.empty() || isNote(rest);
}

/// The word `error` will do, and so will the right kind of error, or its message.
bool saysError(std::string_view line, const Outcome& outcome) {
  if (outcome.failure && says(line, plainLine(outcome.failure->message))) return true;
  std::string text = lowered(line);
  const std::vector<std::string_view> kinds = outcome.failure
                                                  ? std::vector<std::string_view>{"runtime ", "run-time "}
                                                  : std::vector<std::string_view>{"compile "};
  for (const std::string_view kind : kinds) {
    if (text.starts_with(kind)) text.erase(0, kind.size());
  }
  return says(text, "error") || says(text, "error.") || text.starts_with("error:");
}

/// Whether the line has the text, but in quotes or as the first of several.
bool isDressedUp(const std::string& line, const std::string& text) {
  return says(line, '"' + text + '"') || says(line, "'" + text + "'") || line.starts_with(text + ",");
}

/// The variant that a heading names, in small letters and without spaces.
std::optional<std::string> titleOf(std::string_view line) {
  std::string text = lowered(line.substr(0, line.find("//")));
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
  const std::size_t first = text.find_first_not_of('=');
  if (first == 0 || first == std::string::npos) return std::nullopt;
  return text.substr(first, text.find_last_not_of('=') + 1 - first);
}

class PredictExaminer final : public Examiner {
 public:
  explicit PredictExaminer(const Exercise& exercise) : exercise_(exercise) {
    for (const Variant& variant : exercise.variants)
      runs_.push_back(runRepeatably(variant, exercise.program, exercise.limits));
    for (const lab::Transcript& run : runs_) {
      for (const std::string& line : outputOf(run)) {
        if (const auto title = titleOf(plainLine(line))) printedTitles_.insert(*title);
      }
    }
  }

  [[nodiscard]] Findings examine(const std::string& answer, Depth depth) const override {
    Findings findings;
    const std::vector<Prediction> predictions = predictionsIn(answer, findings.remarks);
    for (std::size_t index = 0; index < runs_.size(); ++index)
      findings.checks.push_back(judge(predictions[index], index, depth));
    return findings;
  }

  [[nodiscard]] std::string_view tally() const override { return "predictions right"; }

 private:
  [[nodiscard]] std::vector<Prediction> predictionsIn(std::string_view answer,
                                                      std::vector<Remark>& remarks) const {
    const std::vector<Variant>& variants = exercise_.variants;
    std::vector<Prediction> predictions(variants.size());
    Prediction* current = nullptr;
    std::uint32_t number = 0;
    for (const std::string_view whole : lab::splitLines(answer)) {
      ++number;
      std::string line = plainLine(whole);
      const std::optional<std::string> title = titleOf(line);
      const auto named = ranges::find_if(variants, [&](const Variant& variant) {
        // A program may print lines that look like headings. Then only the exact spelling is one.
        return title == lowered(plainLine(variant.spec)) &&
               (!printedTitles_.contains(*title) || line == headingFor(variant));
      });
      if (named != variants.end()) {
        current = &predictions[static_cast<std::size_t>(named - variants.begin())];
        current->heading = number;
      } else if (title && line.starts_with("==") && !printedTitles_.contains(*title)) {
        // A misspelt heading must not cost the prediction above it too.
        current = nullptr;
        if (remarks.empty())
          remarks.push_back(
              {fmt::format("Line {} names no variant of this exercise: {}", number, line), "", number});
      } else if (current != nullptr && !line.empty()) {
        current->lines.push_back({std::move(line), number});
      }
    }
    return predictions;
  }

  [[nodiscard]] Check judge(const Prediction& prediction, std::size_t index, Depth depth) const {
    const Variant& variant = exercise_.variants[index];
    Check check{"under " + variant.spec};
    const std::optional<Prediction::Mistake> mistake = prediction.firstMistake(runs_[index]);
    if (prediction.lines.empty() ||
        (mistake && ranges::all_of(prediction.lines, isNote, &Prediction::Line::text))) {
      const char* advice =
          prediction.heading == 0 ? "The line '{}' is missing." : "Write the output under '{}'.";
      check.remarks.push_back(
          {fmt::format(fmt::runtime(advice), headingFor(variant)), "", prediction.heading});
      return check;
    }
    check.passed = !mistake;
    if (!mistake) return check;

    if (const Prediction::Line* wrong = mistake->line) {
      check.remarks.push_back({fmt::format("The first mistake is on line {}: {}", wrong->number, wrong->text),
                               "", wrong->number});
    } else {
      check.remarks.push_back(
          {"Right so far, but there is more to come.", "", prediction.lines.back().number});
    }
    if (mistake->isOfForm) {
      check.remarks.push_back({"Write each line of output on a line of its own, and add no quotes."});
    } else if (depth == Depth::Explanation)
      explainMistake(exercise_, variant, prediction, mistake->right, check.remarks);
    return check;
  }

  const Exercise& exercise_;
  std::vector<lab::Transcript> runs_;
  std::set<std::string> printedTitles_;
};

}  // namespace

std::optional<Prediction::Mistake> Prediction::firstMistake(const lab::Transcript& run) const {
  Mistake mistake;
  auto next = lines.begin();
  // Passes over notes, unless one is the very line that is wanted.
  const auto comesNext = [&](const auto& isWanted) {
    next = std::find_if(next, lines.end(),
                        [&](const Line& line) { return isWanted(line.text) || !isNote(line.text); });
    mistake.line = next != lines.end() ? &*next : nullptr;
    return next != lines.end() && isWanted((next++)->text);
  };
  for (const std::string& printed : outputOf(run)) {
    const std::string text = plainLine(printed);
    if (text.empty()) continue;
    if (!comesNext([&](std::string_view line) { return says(line, text); })) {
      mistake.isOfForm = mistake.line != nullptr && isDressedUp(mistake.line->text, text);
      return mistake;
    }
    ++mistake.right;
  }
  if (run.outcome.failure || !run.outcome.diagnostics.empty()) {
    if (!comesNext([&](std::string_view line) { return saysError(line, run.outcome); })) return mistake;
    ++mistake.right;
  }
  return comesNext([](std::string_view line) { return !isNote(line); }) ? std::optional(mistake)
                                                                        : std::nullopt;
}

std::unique_ptr<Examiner> predictExaminer(const Exercise& exercise) {
  return std::make_unique<PredictExaminer>(exercise);
}

}  // namespace paralox::course
