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
  bool isAbandoned = false;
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

Remark remarkOn(Statements statements, fmt::format_string<std::string> sentence) {
  return {fmt::format(sentence, linesOf(statements)), "", statements.front()->token.line};
}

/// All the further rounds of one answer.
struct Retrial {
  const Outline& answer;
  Depth depth;
  std::uint64_t steps = 0;
};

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
    Retrial retrial{starter_, Depth::Verdict};
    forgivesTryOuts_ = ranges::all_of(cases_, &TestCase::hasCode) &&
                       (loose.empty() || !bestCut(retrial, loose, play(starter_, Depth::Verdict)));
  }

  [[nodiscard]] Findings examine(const std::string& answer, Depth depth) const override {
    // An answer that stopped inside a string or a block would swallow the test.
    if (auto objection = whyNoProgram(answer)) return {.remarks = {std::move(*objection)}};
    const Outline outline(answer);
    const std::vector<const Node*> loose = looseStatementsOf(outline, wanted_);
    Retrial retrial{outline, depth};
    Round marked = play(outline, depth);
    if (!marked.isPerfect() && forgivesTryOuts_ && !marked.callsExit) {
      if (std::optional<Round> cut = bestCut(retrial, loose, marked)) {
        marked = std::move(*cut);
        marked.findings.remarks.push_back(remarkOn(
            marked.leftOut, "The tests ran without your own try-out on {}, which got in their way."));
      }
    }
    if (marked.isPerfect()) {
      discountIdleCode(retrial, loose, marked);
    } else if (depth != Depth::PassOrFail) {
      nameCostlyLines(retrial, loose, marked);
    }
    return std::move(marked.findings);
  }

  [[nodiscard]] std::string_view tally() const override { return "tests pass"; }

 private:
  [[nodiscard]] Round play(const Outline& answer, Depth depth, bool mayAbandon = false) const {
    Round round{{.requirements = checkRequirements(exercise_, answer, starter_)}};
    for (const TestCase& testCase : cases_) {
      TestResult result = runTest(exercise_, answer, testCase);
      round.steps += result.steps;
      round.callsExit = round.callsExit || result.callsExit;
      round.findings.checks.push_back(std::move(result.check));
      round.isAbandoned = mayAbandon && result.stalls;
      if (round.isAbandoned || (depth == Depth::PassOrFail && !round.findings.checks.back().passed)) break;
    }
    return round;
  }

  /// Plays the answer with the first few of the statements and without the rest, in each way that the budget
  /// allows. No cut starts once a whole round's steps are spent, so all together take fewer than two rounds
  /// may.
  [[nodiscard]] std::vector<Round> cuts(Retrial& retrial, Statements statements) const {
    const std::uint64_t budget = cases_.size() * exercise_.limits.run.maxSteps;
    std::vector<Round> rounds;
    for (std::size_t turn = 0; turn < std::min(statements.size(), kMostCuts) && retrial.steps < budget;
         ++turn) {
      // Most answers need none of them or nearly all, so it works inwards from both ends.
      const std::size_t kept = turn % 2 == 0 ? turn / 2 : statements.size() - 1 - turn / 2;
      const std::string text = without(retrial.answer, statements.subspan(kept));
      // A cut that still has an endless try-out would spend the whole budget, once for each test.
      Round round = play(Outline(text), retrial.depth, /*mayAbandon=*/true);
      round.leftOut = statements.subspan(kept);
      retrial.steps += round.steps;
      if (!round.isAbandoned) rounds.push_back(std::move(round));
    }
    return rounds;
  }

  /// Of those that do best, the one that leaves out least. Nothing if none beats the rival.
  [[nodiscard]] std::optional<Round> bestCut(Retrial& retrial, Statements statements,
                                             const Round& rival) const {
    std::optional<Round> best;
    for (Round& round : cuts(retrial, statements)) {
      const bool isSmaller =
          best && round.passes() == best->passes() && round.leftOut.size() < best->leftOut.size();
      if (isSmaller || round.beats(best ? *best : rival)) best = std::move(round);
    }
    return best;
  }

  /// A required construct does not count in loose statements that no test needs.
  void discountIdleCode(Retrial& retrial, Statements loose, Round& marked) const {
    if (exercise_.requirements.empty()) return;
    std::size_t most = marked.leftOut.size();
    for (Round& round : cuts(retrial, loose)) {
      if (round.passes().first < cases_.size() || round.leftOut.size() <= most) continue;
      most = round.leftOut.size();
      marked.findings.requirements = std::move(round.findings.requirements);
    }
  }

  /// A second definition of a name always counts, as it may be the student's last word. But it may also be a
  /// try-out, so the student is told if it costs marks, as of any try-out that could not be left out.
  void nameCostlyLines(Retrial& retrial, Statements loose, Round& marked) const {
    const std::vector<const Node*> suspects = withRedefinitions(retrial.answer, loose);
    if (suspects.size() == loose.size() && forgivesTryOuts_ && !marked.callsExit) return;
    const std::optional<Round> cut = bestCut(retrial, suspects, marked);
    // The starter's own loose statement may be the very fault that the student is to find.
    if (!cut ||
        ranges::all_of(cut->leftOut, [&](const Node* node) { return isInStarter(retrial.answer, *node); }))
      return;
    marked.findings.remarks.push_back(remarkOn(
        cut->leftOut, "More checks would pass without the code on {}. If that is a try-out, take it out."));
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
