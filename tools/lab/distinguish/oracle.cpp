#include "paralox/tools/lab/distinguish/oracle.hpp"

#include <range/v3/algorithm/equal.hpp>

namespace paralox::lab::synthesis {
namespace {

/// Far more than a generated program needs, unless it never ends.
constexpr Limits kLimits = {.run = {.maxSteps = 500, .maxMemory = std::size_t{16} << 20U},
                            .maxOutput = std::size_t{16} << 10U};

bool fails(const Transcript& run) { return run.outcome.exitStatus() != 0; }

std::string errorOf(const Transcript& run) {
  if (!run.outcome.diagnostics.empty()) return run.outcome.diagnostics.front().message;
  return run.outcome.failure ? run.outcome.failure->message : "";
}

Grade gradeOf(const Transcript& first, const Transcript& second) {
  if (isCutOff(first.outcome) || isCutOff(second.outcome)) return Grade::Nothing;
  const bool printSame = ranges::equal(first.printed, second.printed, {}, &Printed::text, &Printed::text);
  if (fails(first) != fails(second)) return printSame ? Grade::OnlyErrors : Grade::OneFails;
  if (printSame && errorOf(first) == errorOf(second)) return Grade::Nothing;
  return fails(first) ? Grade::BothFail : Grade::Clean;
}

}  // namespace

std::optional<std::uint32_t> RunPair::failingLine() const {
  for (const Transcript& run : runs) {
    const Outcome& outcome = run.outcome;
    if (!outcome.diagnostics.empty()) return outcome.diagnostics.front().span.line;
    if (outcome.failure && !outcome.failure->trace.empty()) return outcome.failure->trace.back().span.line;
  }
  return std::nullopt;
}

RunPair Oracle::run(const std::string& source, Grade wanted) const {
  RunPair pair;
  auto& [first, second] = pair.runs;
  first = recordOutput(variants_[0], source, kLimits);
  if (wanted == Grade::Clean && fails(first)) return pair;
  second = recordOutput(variants_[1], source, kLimits);
  pair.grade = gradeOf(first, second);
  return pair;
}

}  // namespace paralox::lab::synthesis
