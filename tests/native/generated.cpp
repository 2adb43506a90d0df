// Usage: paralox_hot_programs eager|on FIRST_SEED COUNT
//
// Runs generated programs with and without machine code, each under a variant and limits that its seed picks.
// The output, the error, its trace and the count of steps must be the same, and every graph is verified.

#include <algorithm>
#include <iostream>
#include <map>
#include <set>
#include <string>

#include "native/hot_programs.hpp"
#include "support/generator.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

struct Trial {
  std::string spec;
  std::string source;
  RunOptions options;
};

struct Run {
  std::string text;
  Costs costs;
};

Run runWith(NativeMode mode, const Trial& trial) {
  RunOptions options = trial.options;
  options.native = mode;
  options.verifyNative = true;
  options.gcStress &= mode != NativeMode::Off;
  Printer printer;
  Session session(semanticsOf(trial.spec), printer, options);
  const Outcome outcome = session.run(trial.source);
  if (!outcome.diagnostics.empty())
    throw std::logic_error(outcome.diagnostics.front().text() + "\n" + trial.source);
  const Costs costs = session.costs();
  return {Result{printer.output, outcome}.text() + "steps: " + std::to_string(costs.steps) + "\n", costs};
}

Trial trialFor(NativeMode mode, std::uint32_t seed) {
  std::string spec = seed % 2 == 0 ? generateVariant(seed) : catalog().models()[seed / 2 % 3]->name;
  // The programs replace methods while they are hot, which a compiler's checks would refuse.
  if (semanticsOf(spec).binding.refusesDuplicates) spec += ",declarations=unchecked";
  const bool hasOverloads = semanticsOf(spec).binding.genericFunctions;
  if (mode == NativeMode::Eager) {
    return {spec,
            shortProgram(seed, hasOverloads),
            {.gcStress = seed % 5 == 0, .maxSteps = seed % 7 == 0 ? 100 + seed % 997 : 200'000}};
  }
  // Code turns hot by its steps, so a short run finds how many turns make a phase long enough.
  constexpr std::uint64_t kWarmUp = 1'500'000;
  constexpr std::uint64_t kStepsPerPhase = 300'000;
  constexpr std::uint64_t kShortPeriod = 16;
  const std::string program = phasedProgram(seed, hasOverloads);
  const auto sized = [&](std::uint64_t warmUp, std::uint64_t period, std::uint64_t maxSteps) {
    return Trial{spec,
                 "var warmUp = " + std::to_string(warmUp) + "; var period = " + std::to_string(period) +
                     ";\n" + program,
                 {.maxSteps = maxSteps}};
  };
  const std::uint64_t steps = runWith(NativeMode::Off, sized(0, kShortPeriod, kStepsPerPhase)).costs.steps;
  const std::uint64_t period =
      kStepsPerPhase * kPhases * kShortPeriod / std::max(steps, kPhases * kShortPeriod);
  return sized(kWarmUp, period, kWarmUp + kStepsPerPhase * (seed % 7 == 0 ? kPhases - 1 : 2 * kPhases));
}

/// Counts the programs to which each thing happened. Without that, a change to the tiering policy could leave
/// this test comparing the interpreter with itself.
class Coverage {
 public:
  void add(const Costs::Native& native) {
    std::set<std::string> happened;
    for (const auto& piece : native.pieces) {
      if (piece.function.starts_with("hot")) happened.insert(piece.compilations > 1 ? kAgain : kCompiled);
    }
    if (happened.contains(kAgain)) happened.insert(kCompiled);
    for (const auto& exit : native.exits) happened.insert(exit.reason);
    for (const std::string& each : happened) ++programs_[each];
  }

  bool report(std::uint32_t count) {
    for (const auto& [what, programs] : programs_) std::cout << programs << '\t' << what << '\n';
    const std::map<std::string, std::uint32_t> leastPercent{{kCompiled, 55},
                                                            {kAgain, 30},
                                                            {"another type of value", 5},
                                                            {"another shape or callee", 20},
                                                            {"a change to what it assumed", 5}};
    constexpr std::uint32_t kFewestToJudge = 50;
    bool isEnough = true;
    for (const auto& [what, percent] : leastPercent) {
      if (count < kFewestToJudge || 100 * programs_[what] >= percent * count) continue;
      std::cout << "Too few met this: " << what << '\n';
      isEnough = false;
    }
    return isEnough;
  }

 private:
  static constexpr const char* kCompiled = "the hot function or its loop was compiled";
  static constexpr const char* kAgain = "it was dropped and compiled again";

  std::map<std::string, std::uint32_t> programs_;
};

bool compareAll(NativeMode mode, std::uint32_t first, std::uint32_t count) {
  Coverage coverage;
  for (std::uint32_t seed = first; seed - first < count; ++seed) {
    const Trial trial = trialFor(mode, seed);
    const Run expected = runWith(NativeMode::Off, trial);
    const Run actual = runWith(mode, trial);
    if (actual.text != expected.text) {
      std::cout << "// seed " << seed << "\n// variants: " << trial.spec << "\n// --max-steps "
                << trial.options.maxSteps << (trial.options.gcStress ? " --gc-stress\n" : "\n")
                << trial.source << "--- interpreted\n"
                << expected.text << "--- with machine code\n"
                << actual.text;
      return false;
    }
    coverage.add(actual.costs.native);
  }
  std::cout << count << " programs gave the same results with and without machine code.\n";
  if (!runWith(NativeMode::Eager, {"classes", "print 1;", {}}).costs.native.pieces.empty())
    return coverage.report(count);
  std::cout << "But this system runs no machine code.\n";
  return true;
}

}  // namespace
}  // namespace paralox::testing

int main(int argc, char** argv) try {
  using paralox::NativeMode;
  const std::string mode = argc == 4 ? argv[1] : "";
  if (mode != "eager" && mode != "on")
    throw std::invalid_argument("Give 'eager' or 'on', the first seed and a count.");
  const auto first = static_cast<std::uint32_t>(std::stoul(argv[2]));
  const auto count = static_cast<std::uint32_t>(std::stoul(argv[3]));
  return paralox::testing::compareAll(mode == "on" ? NativeMode::On : NativeMode::Eager, first, count) ? 0
                                                                                                       : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
