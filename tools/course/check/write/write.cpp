// Checks a program against tests. Students are invited to try their code out in the same file, and a try-out
// can change what a test starts from, or fail before it begins. No rule of syntax tells a try-out from the
// statements that set an answer up. So the whole file is tried first, and only if it fails, the file with
// fewer of its loose statements. Whichever is marked is a program that the student wrote, with all of its
// definitions, and the same one for every test.
#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/count.hpp>

#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/check/write/joint_run.hpp"
#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/course/syntax/try_out.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostCuts = 16;
constexpr std::size_t kMostLinesNamed = 5;

using Statements = std::span<const Node* const>;

/// All the checks of one version of an answer.
struct Round {
  Findings findings;
  std::uint64_t steps = 0;
  bool callsExit = false;
  Statements leftOut = {};

  [[nodiscard]] bool isPerfect() const {
    return passes() == std::pair(findings.checks.size(), findings.requirements.size());
  }
  [[nodiscard]] bool beats(const Round& other) const {
    const auto [tests, requirements] = passes();
    return passes() != other.passes() && tests >= other.passes().first &&
           requirements >= other.passes().second;
  }
  [[nodiscard]] std::pair<std::size_t, std::size_t> passes() const {
    return {passesIn(findings.checks), passesIn(findings.requirements)};
  }
};

/// The other lines keep their numbers.
std::string without(const Outline& answer, Statements statements) {
  std::vector<Edit> edits;
  for (const Node* statement : statements) {
    const std::string_view text = answer.text().substr(statement->begin, statement->end - statement->begin);
    edits.push_back({statement->begin, statement->end,
                     std::string(static_cast<std::size_t>(ranges::count(text, '\n')), '\n')});
  }
  return edited(answer.text(), std::move(edits));
}

/// "line 3", or "lines 3, 4 and 9".
std::string linesOf(Statements statements) {
  std::vector<std::string> lines;
  for (const Node* statement : statements) lines.push_back(std::to_string(statement->token.line));
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  if (lines.size() > kMostLinesNamed) return "lines " + lines.front() + " to " + lines.back();
  return (lines.size() == 1 ? "line " : "lines ") + lab::listed(lines);
}

class WriteExaminer final : public Examiner {
 public:
  explicit WriteExaminer(const Exercise& exercise) : exercise_(exercise), starter_(exercise.starter) {
    const Names* shared = exercise.sharedNames ? &*exercise.sharedNames : nullptr;
    for (const TestFile& test : exercise.tests) {
      const lab::SourceText source(test.source);
      const Outline outline(test.source);
      for (const Variant& variant : exercise.variants) {
        lab::Expectations expected = lab::expectationsFor(source, variant.spec);
        expected.runtimeErrorIsOnItsLine = false;  // It is raised somewhere in the answer.
        cases_.push_back({test, variant, std::move(expected),
                          TestNames(outline, variant.semantics().binding, shared),
                          firstLineOfCode(test.source).has_value()});
        wanted_.insert(cases_.back().names.wanted().begin(), cases_.back().names.wanted().end());
      }
    }
    for (const Requirement& requirement : exercise.requirements)
      wanted_.insert(requirement.place().substr(0, requirement.place().find('.')));
    wanted_.erase("");
    // Where a test is about what the answer prints, or the starter's fault is a loose statement, those
    // statements are the exercise, and leaving them out would do the student's work.
    const std::vector<const Node*> loose = looseStatementsOf(starter_, wanted_);
    forgivesTryOuts_ =
        ranges::all_of(cases_, &TestCase::hasCode) &&
        (loose.empty() || !bestCut(starter_, loose, play(starter_, Depth::Verdict), Depth::Verdict));
  }

  [[nodiscard]] Findings examine(const std::string& answer, Depth depth) const override {
    // An answer that stopped inside a string or a block would swallow the test.
    if (auto objection = whyNoProgram(answer)) return {.remarks = {std::move(*objection)}};
    const Outline outline(answer);
    Round whole = play(outline, depth);
    const std::vector<const Node*> loose = looseStatementsOf(outline, wanted_);
    if (whole.isPerfect()) return withoutIdleCode(outline, loose, std::move(whole), depth);
    std::optional<Round> cut = bestCut(outline, loose, whole, depth);
    if (!cut) return std::move(whole.findings);

    const std::uint32_t line = cut->leftOut.front()->token.line;
    if (forgivesTryOuts_ && !whole.callsExit) {
      cut->findings.remarks.push_back(
          {fmt::format("The tests ran without your own try-out on {}, which got in their way.",
                       linesOf(cut->leftOut)),
           "", line});
      return withoutIdleCode(outline, loose, std::move(*cut), depth);
    }
    // The starter's own loose statement may be the very fault that the student is to find.
    if (!ranges::all_of(cut->leftOut, [&](const Node* node) { return isInStarter(outline, *node); })) {
      whole.findings.remarks.push_back(
          {fmt::format("More checks would pass without the code on {}. If that is a try-out, take it out.",
                       linesOf(cut->leftOut)),
           "", line});
    }
    return std::move(whole.findings);
  }

  [[nodiscard]] std::string_view tally() const override { return "tests pass"; }

 private:
  [[nodiscard]] Round play(const Outline& answer, Depth depth) const {
    Round round{{.requirements = checkRequirements(exercise_, answer, starter_)}};
    for (const TestCase& testCase : cases_) {
      TestResult result = runTest(exercise_, answer, testCase);
      round.steps += result.steps;
      round.callsExit = round.callsExit || result.callsExit;
      round.findings.checks.push_back(std::move(result.check));
      if (depth == Depth::PassOrFail && !round.findings.checks.back().passed) break;
    }
    return round;
  }

  /// Keeps the first few loose statements and leaves out the rest, in each way that the budget allows. Gives
  /// the round that does best, if any beats the whole answer.
  [[nodiscard]] std::optional<Round> bestCut(const Outline& answer, Statements loose, const Round& whole,
                                             Depth depth) const {
    // No cut starts once this is spent, so all of them together take fewer steps than two rounds may.
    const std::uint64_t budget = cases_.size() * exercise_.limits.run.maxSteps;
    std::uint64_t steps = 0;
    std::optional<Round> best;
    for (std::size_t turn = 0; turn < std::min(loose.size(), kMostCuts) && steps < budget; ++turn) {
      // Most answers need none of them or nearly all, so it works inwards from both ends.
      const std::size_t kept = turn % 2 == 0 ? turn / 2 : loose.size() - 1 - turn / 2;
      const std::string text = without(answer, loose.subspan(kept));
      Round round = play(Outline(text), depth);
      round.leftOut = loose.subspan(kept);
      steps += round.steps;
      const bool isSmaller =
          best && round.passes() == best->passes() && round.leftOut.size() < best->leftOut.size();
      if (isSmaller || round.beats(best ? *best : whole)) best = std::move(round);
    }
    return best;
  }

  /// A required construct does not count in loose statements that no test needs.
  [[nodiscard]] Findings withoutIdleCode(const Outline& answer, Statements loose, Round round,
                                         Depth depth) const {
    if (round.isPerfect() && !exercise_.requirements.empty() && round.leftOut.size() < loose.size()) {
      const std::string text = without(answer, loose);
      Round bare = play(Outline(text), depth);
      if (bare.passes().first == cases_.size())
        round.findings.requirements = std::move(bare.findings.requirements);
    }
    return std::move(round.findings);
  }

  [[nodiscard]] bool isInStarter(const Outline& answer, const Node& statement) const {
    const std::string_view text = answer.text().substr(statement.begin, statement.end - statement.begin);
    return exercise_.starter.find(text) != std::string::npos;
  }

  const Exercise& exercise_;
  Outline starter_;
  std::vector<TestCase> cases_;
  Names wanted_;
  bool forgivesTryOuts_ = false;
};

}  // namespace

std::unique_ptr<Examiner> writeExaminer(const Exercise& exercise) {
  return std::make_unique<WriteExaminer>(exercise);
}

}  // namespace paralox::course
