// A pack's limits count steps and bytes, and Gradescope's count minutes and megabytes. These constants turn
// the one into the other. Each is the worst that a dozen sorts of runaway answer reached, rounded up;
// docs/gradescope.md has the method. No constant bounds the time of a step, since a loop's body may be as
// long as the file. So this is an estimate, and run_autograder still stops the grader in time.
#include "paralox/tools/course/grade/run_cost.hpp"

#include <cmath>
#include <range/v3/algorithm/count_if.hpp>
#include <tuple>

#include "paralox/tools/course/check/probes.hpp"

namespace paralox::course {
namespace {

constexpr double kSecondsPerStep = 1.4e-6;  // A loop that declares classes.
/// Under a model in Lox, that loop asks a hook about each new class.
constexpr double kSecondsPerScriptedStep = 5e-6;
constexpr double kSecondsPerMemoryByte = 5.5e-9;  // Collecting many small lists.
constexpr double kSecondsPerOutputByte = 0.15e-6;
/// Gradescope's default is half a processor.
constexpr double kProcessorShare = 0.5;
/// To start, and for the time by which run_autograder stops early.
constexpr double kFixedSeconds = 45;

/// The collector copies, and lets garbage gather.
constexpr double kBytesPerMemoryByte = 3.5;
/// Each empty line that a run prints is kept as a string of its own.
constexpr double kBytesPerOutputByte = 34;
/// The program and the pack, and the 128 MiB to which a submission's archives may unpack.
constexpr double kFixedBytes = 170e6;

/// Of a model: the generated programs, and those that are tried as a counterexample.
constexpr double kGeneratedRuns = 40;

/// The whole answer, and up to two rounds' steps without its try-outs.
constexpr double kRoundsOfTests = 3;

/// How often an answer's own code is run. A prediction has none, but the pack's program runs.
double runsOf(const Exercise& exercise) {
  const auto variants = static_cast<double>(exercise.variants.size());
  const auto tests = static_cast<double>(exercise.tests.size());
  switch (exercise.kind) {
    case ExerciseKind::Predict: return variants;
    case ExerciseKind::Classify:
    case ExerciseKind::Identify: return kMostProbes * variants;
    case ExerciseKind::Model: return tests + kGeneratedRuns;
    case ExerciseKind::Write:
    case ExerciseKind::Repair: break;
  }
  return kRoundsOfTests * tests * variants;
}

double scriptedVariantsOf(const Exercise& exercise) {
  const auto isScripted = [](const Variant& variant) { return !variant.model->script.empty(); };
  return static_cast<double>(ranges::count_if(exercise.variants, isScripted));
}

/// On average over the variants. A reference runs none of the student's code.
double secondsPerStepOf(const Exercise& exercise) {
  if (exercise.kind == ExerciseKind::Model) return kSecondsPerStep;
  const double share = scriptedVariantsOf(exercise) / static_cast<double>(exercise.variants.size());
  return share * kSecondsPerScriptedStep + (1 - share) * kSecondsPerStep;
}

}  // namespace

GradingCost worstCostOf(const Pack& pack) {
  GradingCost cost;
  double allSeconds = 0;
  double mostSeconds = 0;
  double mostBytes = 0;
  double keptBytes = 0;
  for (const Exercise& exercise : pack.exercises) {
    const auto memory = static_cast<double>(exercise.limits.run.maxMemory);
    const auto output = static_cast<double>(exercise.limits.maxOutput);
    const double runs = runsOf(exercise);
    const double seconds =
        runs * (static_cast<double>(exercise.limits.run.maxSteps) * secondsPerStepOf(exercise) +
                memory * kSecondsPerMemoryByte + output * kSecondsPerOutputByte);
    // A model's hooks run on a machine of their own. The runs of mysteries are all compared at the end, and
    // some of what they print stays in the feedback.
    const double machines = exercise.kind == ExerciseKind::Model ? 2 : 1;
    const bool keepsRuns = exercise.kind == ExerciseKind::Classify || exercise.kind == ExerciseKind::Identify;
    const double bytes =
        machines * memory * kBytesPerMemoryByte + ((keepsRuns ? runs : 0) + 4) * output * kBytesPerOutputByte;
    keptBytes += keepsRuns ? runs * output : 0;
    // Each of the pack's variants in Lox keeps the machine of its hooks until the grader ends.
    keptBytes += scriptedVariantsOf(exercise) * memory * kBytesPerMemoryByte;
    allSeconds += seconds;
    if (seconds > mostSeconds) std::tie(mostSeconds, cost.slowest) = std::tie(seconds, exercise.id);
    if (bytes > mostBytes) std::tie(mostBytes, cost.hungriest) = std::tie(bytes, exercise.id);
  }
  cost.needed = {static_cast<std::uint64_t>(std::ceil((kFixedBytes + keptBytes + mostBytes) / 1e6)),
                 static_cast<std::uint64_t>(std::ceil((kFixedSeconds + allSeconds / kProcessorShare) / 60))};
  return cost;
}

}  // namespace paralox::course
