// A student's model can agree with the reference on the instructor's few tests and still be wrong. So both
// also run generated programs, and one on which they differ is shrunk until it is short enough to learn from.

#include "paralox/tools/course/check/counterexample.hpp"

#include <range/v3/algorithm/all_of.hpp>

#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/lab/distinguish/labels.hpp"
#include "paralox/tools/lab/distinguish/naming.hpp"
#include "paralox/tools/lab/distinguish/search.hpp"
#include "paralox/tools/lab/distinguish/shrinker.hpp"
#include "paralox/tools/lab/generate/generator.hpp"
#include "paralox/tools/lab/generate/layout.hpp"

namespace paralox::course {
namespace {

namespace synthesis = lab::synthesis;

constexpr std::uint64_t kGeneratorSeed = 1;
constexpr std::size_t kMostGenerated = 600;
constexpr std::size_t kTellingTests = 10;
constexpr std::size_t kNeutralTests = 25;
/// Far more than a generated program needs, unless it never ends.
constexpr lab::Limits kScreeningLimits = {.run = {.maxSteps = 500, .maxMemory = kTestLimits.run.maxMemory}};

}  // namespace

GeneratedTests::GeneratedTests(const Variant& base, const Variant& reference, const lab::Limits& limits)
    : reference_(&reference), limits_(limits) {
  synthesis::Random random(kGeneratorSeed);
  std::size_t telling = 0;
  for (std::size_t count = 0; count < kMostGenerated && tests_.size() < kTellingTests + kNeutralTests;
       ++count) {
    synthesis::Node program = synthesis::Generator(random, {.isBasic = true}).program();
    std::string source = synthesis::layOut(program).source;
    const Observation usual = observationOf("", runRepeatably(base, source, kScreeningLimits));
    Observation expected = observeSecret(reference, source, kScreeningLimits);
    if (usual.ending == Observation::Ending::Stopped || expected.ending == Observation::Ending::Stopped)
      continue;

    const bool tells = !doSame(usual, expected);
    const bool isWanted = tells ? telling < kTellingTests
                                : tests_.size() - telling < kNeutralTests && expected.output.size() > 1;
    if (!isWanted) continue;
    telling += tells ? 1 : 0;
    tests_.push_back({std::move(program), std::move(source), std::move(expected)});
  }
}

GeneratedTests::GeneratedTests(const std::vector<RecordedRun>& runs, const lab::Limits& limits)
    : limits_(limits) {
  for (const RecordedRun& recorded : runs) tests_.push_back({{}, recorded.program, recorded.expected});
}

std::vector<RecordedRun> GeneratedTests::runs() const {
  std::vector<RecordedRun> recorded;
  recorded.reserve(tests_.size());
  for (const Test& test : tests_) recorded.push_back({test.source, test.expected});
  return recorded;
}

Observation GeneratedTests::run(const Variant& variant, const std::string& source) const {
  return observeSecret(variant, source, limits_);
}

bool GeneratedTests::areMetBy(const Variant& model) const {
  return ranges::all_of(tests_,
                        [&](const Test& test) { return doSame(run(model, test.source), test.expected); });
}

std::optional<RecordedRun> GeneratedTests::shortestFailed(const Variant& model) const {
  std::optional<RecordedRun> shortest;
  for (const Test& test : tests_) {
    if ((!shortest || test.source.size() < shortest->program.size()) &&
        !doSame(run(model, test.source), test.expected))
      shortest = RecordedRun{test.source, test.expected};
  }
  return shortest;
}

std::optional<RecordedRun> GeneratedTests::counterexample(const Variant& model) const {
  if (reference_ == nullptr) return shortestFailed(model);
  const synthesis::Oracle oracle(*reference_, model);
  std::optional<synthesis::Counterexample> best;
  for (const Test& test : tests_) {
    if (doSame(run(model, test.source), test.expected)) continue;
    synthesis::Counterexample counterexample(test.program, oracle.run(test.source));
    if (!best || counterexample.isBetterThan(*best)) best = std::move(counterexample);
  }

  std::vector<std::string> candidates;
  if (best) {
    // A run that is cut off has no grade for the shrinker to keep.
    synthesis::Node program =
        best->grade == synthesis::Grade::Nothing ? best->program : shrink(*best, oracle).program;
    candidates = {synthesis::layOut(program).source, synthesis::layOut(best->program).source};
    synthesis::tidyNames(program);
    synthesis::labelStrings(program);
    candidates.insert(candidates.begin(), synthesis::layOut(program).source);
  } else if (const auto found =
                 lab::distinguish(*reference_, model, {.maxTries = kMostGenerated, .isBasic = true})
                     .distinction) {
    candidates = {found->source};
  }
  // The oracle also counts the wording of an error as a difference, so each is tried again.
  for (const std::string& source : candidates) {
    Observation expected = run(*reference_, source);
    if (!doSame(run(model, source), expected)) return RecordedRun{source, std::move(expected)};
  }
  return std::nullopt;
}

}  // namespace paralox::course
