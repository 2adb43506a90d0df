#include "paralox/tools/course/check/write/joint_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>
#include <set>

#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/testing/verdict.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostFramesShown = 4;
constexpr std::size_t kWidestCode = 80;

/// An ending for names that neither text has, so that it can be added and taken out again.
std::string unusedSuffix(std::string_view answer, std::string_view test) {
  constexpr std::string_view kStem = "_own";
  std::set<std::string_view> taken;
  for (const std::string_view text : {answer, test}) {
    for (std::size_t at = text.find(kStem); at != std::string_view::npos; at = text.find(kStem, at)) {
      at += kStem.size();
      taken.insert(text.substr(at, text.find_first_not_of("0123456789", at) - at));
    }
  }
  std::size_t number = 0;
  while (taken.contains(std::to_string(number))) ++number;
  return fmt::format("{}{}_", kStem, number);
}

/// Functions and classes print their names, and errors quote them. Both should read as the student wrote
/// them.
void restoreNames(lab::Transcript& run, const std::string& suffix) {
  for (lab::Printed& printed : run.printed) boost::erase_all(printed.text, suffix);
  for (Diagnostic& error : run.outcome.diagnostics) {
    boost::erase_all(error.where, suffix);
    boost::erase_all(error.message, suffix);
    boost::erase_all(error.note, suffix);
  }
  if (auto& failure = run.outcome.failure) {
    boost::erase_all(failure->message, suffix);
    for (std::string& note : failure->notes) boost::erase_all(note, suffix);
    for (TraceFrame& frame : failure->trace) boost::erase_all(frame.function, suffix);
  }
}

/// A `print` between the two marks where the test's output starts; nothing in the answer can print from that
/// line.
lab::Transcript runTogether(const Outline& answer, const TestCase& testCase, const lab::Limits& limits) {
  if (!testCase.hasCode) return runRepeatably(testCase.variant, answer.text(), limits);
  const std::string suffix = unusedSuffix(answer.text(), testCase.test.source);
  const TestNames::Renaming renaming = testCase.names.renamingOf(answer, suffix);
  lab::Transcript run = runRepeatably(
      testCase.variant, edited(answer.text(), renaming.edits) + "\nprint nil;\n" + testCase.test.source,
      limits, [&](Session& session) {
        for (const std::string& name : renaming.builtIns) session.alias(name + suffix, name);
      });
  if (!renaming.edits.empty()) restoreNames(run, suffix);
  return run;
}

class JointRun {
 public:
  JointRun(const Exercise& exercise, const Outline& answer, const TestCase& testCase)
      : exercise_(exercise),
        testCase_(testCase),
        markLine_(static_cast<std::uint32_t>(ranges::count(answer.text(), '\n')) + 2),
        run_(runTogether(answer, testCase, exercise.limits)) {
    const auto mark = ranges::find(run_.printed, markLine_, &lab::Printed::line);
    reachedTest_ = !testCase.hasCode || mark != run_.printed.end();
    if (testCase.hasCode) run_.printed.erase(run_.printed.begin(), reachedTest_ ? mark + 1 : mark);
  }

  [[nodiscard]] TestResult result() const {
    const std::uint64_t steps =
        lab::isCutOff(run_.outcome) ? exercise_.limits.run.maxSteps : run_.costs.steps;
    return {check(), steps, run_.outcome.exitRequest.has_value(),
            !reachedTest_ && lab::isCutOff(run_.outcome)};
  }

 private:
  [[nodiscard]] Check check() const {
    const Outcome& outcome = run_.outcome;
    const lab::Verdict verdict = lab::judge(testCase_.expected, run_);
    const bool ranThrough = reachedTest_ && !outcome.exitRequest && !lab::isCutOff(outcome);
    Check check{testCase_.test.name + " under " + testCase_.variant.spec, ranThrough && verdict.passed(),
                testCase_.test.hidden};
    if (check.passed) return check;

    if (lab::isCutOff(outcome)) {
      check.remarks.push_back(check.hidden ? Remark{secretObservationOf("", run_).message}
                                           : Remark{outcome.failure->message, frames(*outcome.failure)});
    } else if (check.hidden) {
      // Anything more could be made to spell the test out.
    } else if (outcome.exitRequest) {
      check.remarks.push_back({"The program calls exit, which no answer may do."});
    } else {
      if (reachedTest_) addDifferences(verdict, check.remarks);
      addError(check.remarks);
    }
    return check;
  }

  [[nodiscard]] std::uint32_t ownLine(const Span& span) const {
    return span.file.isMain() && span.line < markLine_ ? span.line : 0;
  }

  [[nodiscard]] std::string place(const Span& span) const {
    if (!span.file.isMain()) return span.place();
    const std::uint32_t line = span.line;
    return line < markLine_ ? fmt::format("{}:{}", exercise_.answerName(), line)
                            : fmt::format("{}:{}", testCase_.test.path, line - markLine_);
  }

  [[nodiscard]] std::string frames(const Failure& failure) const {
    std::string text;
    for (std::size_t index = 0; index < std::min(failure.trace.size(), kMostFramesShown); ++index) {
      const TraceFrame& frame = failure.trace[index];
      text += fmt::format("{} in {}\n", place(frame.span), frame.function);
    }
    for (const std::string& note : failure.notes) text += "note: " + note + "\n";
    return text;
  }

  void addDifferences(const lab::Verdict& verdict, std::vector<Remark>& remarks) const {
    const lab::SourceText test(testCase_.test.source);
    const bool failed = run_.outcome.exitStatus() != 0;
    std::vector<std::string> lines;
    bool lastWasExpected = false;
    for (const lab::Mismatch& mismatch : verdict.mismatches) {
      const bool expected = mismatch.side == lab::Mismatch::Side::Expected;
      // All that follows an error is missing, so the first of it is enough.
      if (expected && !(failed && lastWasExpected)) {
        const std::string code = lab::shortened(test.shownCode(mismatch.line), kWidestCode);
        lines.emplace_back(lab::trimmed(fmt::format("{}:{}  {}", testCase_.test.path, mismatch.line, code)));
        lines.push_back(fmt::format("  {}: {}", mismatch.label, lab::visibleToTheEnd(mismatch.text)));
      } else if (!expected && mismatch.isOutput) {
        lines.push_back("  printed:  " + lab::visibleToTheEnd(mismatch.text));
      }
      lastWasExpected = expected;
    }
    if (!lines.empty()) remarks.push_back({"It does not do what the test expects.", listingOf(lines)});
  }

  void addError(std::vector<Remark>& remarks) const {
    const Outcome& outcome = run_.outcome;
    if (!outcome.diagnostics.empty()) {
      const Diagnostic& error = outcome.diagnostics.front();
      remarks.push_back({"It does not compile.",
                         fmt::format("{}: Error{}: {}\n", place(error.span), error.where, error.message) +
                             (error.note.empty() ? "" : "note: " + error.note + "\n"),
                         ownLine(error.span)});
    } else if (const auto& failure = outcome.failure) {
      remarks.push_back(
          {(reachedTest_ ? "It fails: " : "It fails before the test begins: ") + failure->message,
           frames(*failure), failure->trace.empty() ? 0 : ownLine(failure->trace.front().span)});
    }
  }

  const Exercise& exercise_;
  const TestCase& testCase_;
  std::uint32_t markLine_;
  lab::Transcript run_;
  bool reachedTest_ = false;
};

}  // namespace

TestResult runTest(const Exercise& exercise, const Outline& answer, const TestCase& testCase) {
  return JointRun(exercise, answer, testCase).result();
}

}  // namespace paralox::course
