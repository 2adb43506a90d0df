#include "paralox/tools/course/verify/verification.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>

#include "paralox/tools/course/check/checker.hpp"
#include "paralox/tools/course/check/counterexample.hpp"
#include "paralox/tools/course/check/prediction.hpp"
#include "paralox/tools/course/check/probes.hpp"
#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/course/pack/models/pack_importer.hpp"
#include "paralox/tools/course/pack/mystery.hpp"
#include "paralox/tools/lab/distinguish/search.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

constexpr std::uint64_t kTriesToSeparate = 5000;

class Verifier {
 public:
  explicit Verifier(const Exercise& exercise) : exercise_(exercise), checker_(exercise) {}

  std::vector<Flaw> run() {
    using enum ExerciseKind;
    checkModels();
    if (!flaws_.empty()) return std::move(flaws_);
    if (exercise_.kind == Predict) checkProgram();
    checkRequirementPlaces();
    if (!exercise_.solution) {
      add(solutionName(), "The file is missing.");
    } else if (exercise_.kind == Classify || exercise_.kind == Identify) {
      checkMysteries();
    }
    for (const std::string& seed : seeds()) {
      if (!flaws_.empty()) break;
      checkStarter(seed);
      checkSolution(seed);
    }
    return std::move(flaws_);
  }

 private:
  [[nodiscard]] std::string solutionName() const { return "solution" + exercise_.extension(); }

  void add(const std::string& file, std::string message, std::string evidence = "") {
    flaws_.push_back({{exercise_.folder() + "/" + file, 0, std::move(message)}, std::move(evidence)});
  }

  /// One for each mystery that a student might be given.
  [[nodiscard]] std::vector<std::string> seeds() const {
    if (exercise_.kind != ExerciseKind::Identify) return {"any"};
    std::vector<std::string> seeds(exercise_.variants.size());
    for (std::size_t number = 0; ranges::count(seeds, "") > 0; ++number)
      seeds[mysteryOf(exercise_, std::to_string(number))] = std::to_string(number);
    return seeds;
  }

  /// To a check, a fault in a hook is an error like any other, which students would have to predict or copy.
  void checkModels() {
    for (const Variant& variant : exercise_.variants) {
      if (modelFileOf(variant.spec).empty()) continue;
      for (const std::string& program : programsThatDecide()) {
        const auto fault = faultOfModelIn(runRepeatably(variant, program, exercise_.limits));
        if (!fault) continue;
        const std::string_view code =
            std::string_view(program).substr(std::min(program.find_first_not_of('\n'), program.size()));
        flaws_.push_back(
            {{variant.model->name, 0,
              "A hook goes wrong on this program. " + withoutAliases(*fault, exercise_.secretModelFiles)},
             std::string(code)});
        return;
      }
    }
  }

  /// The programs whose results are taken to be right, whatever they are.
  [[nodiscard]] std::vector<std::string> programsThatDecide() const {
    if (exercise_.kind == ExerciseKind::Predict) return {exercise_.program};
    if (exercise_.hasMysteries()) return programsIn(exercise_.solution.value_or(""));
    if (exercise_.kind != ExerciseKind::Model) return {};
    std::vector<std::string> programs;
    for (const TestFile& test : exercise_.tests) programs.push_back(test.source);
    for (RecordedRun& run :
         GeneratedTests(*exercise_.base, exercise_.variants.front(), exercise_.limits).runs())
      programs.push_back(std::move(run.program));
    return programs;
  }

  void checkProgram() {
    for (const Variant& variant : exercise_.variants) {
      const lab::Transcript run = runRepeatably(variant, exercise_.program, exercise_.limits);
      if (lab::isCutOff(run.outcome))
        return add("program.lox", "Under " + variant.spec + ": " + run.outcome.failure->message);
      if (!Prediction().firstMistake(run))
        return add("program.lox", "Under " + variant.spec + " there is nothing to predict.");
    }
  }

  /// A misspelt place would forbid nothing, and no answer would show it.
  void checkRequirementPlaces() {
    if (!exercise_.solution) return;
    const Outline solution(*exercise_.solution);
    for (const Requirement& requirement : exercise_.requirements) {
      if (whyNoProgram(*exercise_.solution, /*mayImport=*/true) || requirement.hasPlaceIn(solution)) continue;
      add(solutionName(), fmt::format("It declares no '{}', which the requirement '{}' is about.",
                                      requirement.place(), requirement.name()));
    }
  }

  void checkMysteries() {
    const std::vector<Variant>& variants = exercise_.variants;
    const Probing probing = runProbes(exercise_, *exercise_.solution);
    if (probing.objection) return add(solutionName(), probing.objection->text);
    for (std::size_t second = 1; second < variants.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (!probing.separates(first, second)) return reportAlike(variants[first], variants[second]);
      }
    }
  }

  void reportAlike(const Variant& first, const Variant& second) {
    const lab::SearchResult search = lab::distinguish(first, second, {.maxTries = kTriesToSeparate});
    const std::string problem = fmt::format("It does not tell {} from {}", first.spec, second.spec);
    if (search.distinction)
      return add(solutionName(), problem + ". They differ on this program:", search.distinction->source);
    add(solutionName(), fmt::format("{}, nor does any of {} generated programs. They may mean the same.",
                                    problem, lab::grouped(search.tries)));
  }

  void checkStarter(const std::string& seed) {
    const std::vector<Check> checks = checker_.check(starterFor(exercise_, seed), Depth::Verdict).checks;
    const auto showsNoFailure = [](const Check& check) { return check.passed || check.hidden; };
    if (!checks.empty() && ranges::all_of(checks, showsNoFailure)) {
      add("starter.lox", "The starter already passes all that a student can see.");
    } else if (exercise_.kind == ExerciseKind::Identify && ranges::any_of(checks, &Check::passed)) {
      add("starter.lox", "The starter's programs already single out one of the mysteries.");
    }
  }

  void checkSolution(const std::string& seed) {
    if (!exercise_.solution) return;
    // Its author may see what the hidden tests found.
    Exercise open = exercise_;
    for (TestFile& test : open.tests) test = {test.path, test.path, test.source, false};
    const std::string solution = *solutionFor(exercise_, seed);
    if (checker_.check(solution, Depth::Verdict).passed) return;
    add(solutionName(), "The solution fails.",
        exercise_.kind == ExerciseKind::Predict ? realOutput()
                                                : renderFeedback(Checker(open).check(solution), {}));
  }

  [[nodiscard]] std::string realOutput() const {
    std::string text = "The program prints:\n";
    for (const Variant& variant : exercise_.variants) {
      text += headingFor(variant) + "\n";
      const lab::Transcript run = runRepeatably(variant, exercise_.program, exercise_.limits);
      for (const std::string& line : linesOf(observationOf("", run))) text += lab::visible(line) + "\n";
    }
    return text;
  }

  const Exercise& exercise_;
  Checker checker_;
  std::vector<Flaw> flaws_;
};

}  // namespace

std::vector<Flaw> verify(const Exercise& exercise) { return Verifier(exercise).run(); }

}  // namespace paralox::course
