#include <fmt/core.h>

#include <algorithm>

#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/check/running.hpp"
#include "paralox/tools/lab/text.hpp"
#include "paralox/tools/lab/verdict.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostFramesShown = 4;
constexpr std::size_t kWidestCode = 80;

/// One test under one variant. The expectations come from the test alone, never from the answer.
struct Assignment {
  std::string name;
  const TestFile& test;
  const Variant& variant;
  lab::Expectations expected;
  bool hasCode;  ///< Otherwise it is about what the answer itself prints.
};

/// The answer and then a test, run as one program. A `print` between them marks where the test's output
/// starts; nothing in the answer can print from that line.
class JointRun {
 public:
  JointRun(const Exercise& exercise, const std::string& answer, const Assignment& assignment)
      : exercise_(exercise),
        assignment_(assignment),
        markLine_(static_cast<std::uint32_t>(std::ranges::count(answer, '\n')) + 2),
        run_(runRepeatably(assignment.variant,
                           assignment.hasCode ? answer + "\nprint nil;\n" + assignment.test.source : answer,
                           exercise.limits)) {
    const auto mark = std::ranges::find(run_.printed, markLine_, &lab::Printed::line);
    reachedTest_ = !assignment.hasCode || mark != run_.printed.end();
    if (assignment.hasCode) run_.printed.erase(run_.printed.begin(), reachedTest_ ? mark + 1 : mark);
  }

  [[nodiscard]] Check check() const {
    const Outcome& outcome = run_.outcome;
    const lab::Verdict verdict = lab::judge(assignment_.expected, run_);
    const bool ranThrough = reachedTest_ && !outcome.exitRequest && !lab::isCutOff(outcome);
    Check check{assignment_.name, ranThrough && verdict.passed(), assignment_.test.hidden};
    if (check.passed) return check;

    if (lab::isCutOff(outcome)) {
      check.remarks.push_back({limitText(*outcome.failure), check.hidden ? "" : frames(*outcome.failure)});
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

 private:
  [[nodiscard]] std::uint32_t ownLine(std::uint32_t line) const { return line < markLine_ ? line : 0; }

  [[nodiscard]] std::string place(std::uint32_t line) const {
    return line < markLine_ ? fmt::format("{}:{}", exercise_.answerName(), line)
                            : fmt::format("{}:{}", assignment_.test.path, line - markLine_);
  }

  [[nodiscard]] std::string frames(const Failure& failure) const {
    std::string text;
    for (std::size_t index = 0; index < std::min(failure.trace.size(), kMostFramesShown); ++index) {
      const TraceFrame& frame = failure.trace[index];
      text += fmt::format("{} in {}\n", place(frame.span.line), frame.function);
    }
    for (const std::string& note : failure.notes) text += "note: " + note + "\n";
    return text;
  }

  void addDifferences(const lab::Verdict& verdict, std::vector<Remark>& remarks) const {
    const lab::SourceText test(assignment_.test.source);
    const bool failed = run_.outcome.exitStatus() != 0;
    std::vector<std::string> lines;
    bool lastWasExpected = false;
    for (const lab::Mismatch& mismatch : verdict.mismatches) {
      const bool expected = mismatch.side == lab::Mismatch::Side::Expected;
      // All that follows an error is missing, so the first of it is enough.
      if (expected && !(failed && lastWasExpected)) {
        const std::string code = lab::shortened(test.shownCode(mismatch.line), kWidestCode);
        lines.emplace_back(
            lab::trimmed(fmt::format("{}:{}  {}", assignment_.test.path, mismatch.line, code)));
        lines.push_back(fmt::format("  {}: {}", mismatch.label, lab::visibleToTheEnd(mismatch.text)));
      } else if (mismatch.label == "printed") {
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
                         fmt::format("{}: Error{}: {}\n", place(error.span.line), error.where, error.message),
                         ownLine(error.span.line)});
    } else if (const auto& failure = outcome.failure) {
      remarks.push_back(
          {(reachedTest_ ? "It fails: " : "It fails before the test begins: ") + failure->message,
           frames(*failure), failure->trace.empty() ? 0 : ownLine(failure->trace.front().span.line)});
    }
  }

  const Exercise& exercise_;
  const Assignment& assignment_;
  std::uint32_t markLine_;
  lab::Transcript run_;
  bool reachedTest_ = false;
};

class WriteExaminer final : public Examiner {
 public:
  explicit WriteExaminer(const Exercise& exercise) : exercise_(exercise) {
    for (const TestFile& test : exercise.tests) {
      const lab::SourceText source(test.source);
      for (const Variant& variant : exercise.variants) {
        lab::Expectations expected = lab::expectationsFor(source, variant.spec);
        expected.runtimeErrorIsOnItsLine = false;  // It is raised somewhere in the answer.
        assignments_.push_back({test.name + " under " + variant.spec, test, variant, std::move(expected),
                                firstLineOfCode(test.source).has_value()});
      }
    }
  }

  [[nodiscard]] Findings examine(const std::string& answer, Depth /*depth*/) const override {
    // An answer that stopped inside a string or a block would swallow the test.
    if (auto objection = whyNoProgram(answer)) return {.remarks = {std::move(*objection)}};
    Findings findings;
    for (const Assignment& assignment : assignments_)
      findings.checks.push_back(JointRun(exercise_, answer, assignment).check());
    return findings;
  }

  [[nodiscard]] std::string_view tally() const override { return "tests pass"; }

 private:
  const Exercise& exercise_;
  std::vector<Assignment> assignments_;
};

}  // namespace

std::unique_ptr<Examiner> writeExaminer(const Exercise& exercise) {
  return std::make_unique<WriteExaminer>(exercise);
}

}  // namespace paralox::course
