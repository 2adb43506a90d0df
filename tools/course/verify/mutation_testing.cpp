#include "paralox/tools/course/verify/mutation_testing.hpp"

#include <algorithm>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <set>

#include "paralox/tools/course/check/checker.hpp"
#include "paralox/tools/course/verify/mutants.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/testing/expectations.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostMutantsTried = 2000;
constexpr std::size_t kMostConstants = 4;

/// What the tests expect first, as literals. An answer that ignores its input would return these.
std::vector<std::string> expectedConstants(const Exercise& exercise) {
  std::vector<std::string> constants;
  for (const TestFile& test : exercise.tests) {
    const lab::SourceText source(test.source);
    for (const lab::Expected& line : lab::expectationsFor(source, exercise.variants.front().spec).output) {
      const std::string& text = line.text;
      if (text == "nil" || text == "true" || text == "false" || text == "0" ||
          text.find('"') != std::string::npos)
        continue;
      const bool isValue = !text.empty() && text.find_first_not_of("-.0123456789[], ") == std::string::npos;
      const std::string literal = isValue ? text : '"' + text + '"';
      if (constants.size() < kMostConstants && ranges::count(constants, literal) == 0)
        constants.push_back(literal);
    }
  }
  return constants;
}

/// Many mutants loop for ever. Under a generous limit they would take hours, so they get only some ten to a
/// hundred times the steps that the solution needs.
Exercise withFewerSteps(const Exercise& exercise, const std::string& solution) {
  Exercise hurried = exercise;
  std::uint64_t& steps = hurried.limits.run.maxSteps;
  for (steps = kTestLimits.run.maxSteps; 10 * steps < exercise.limits.run.maxSteps; steps *= 10) {
    if (Checker(hurried).check(solution, Depth::PassOrFail).passed) break;
  }
  steps = std::min(10 * steps, exercise.limits.run.maxSteps);
  return hurried;
}

/// An entry may be pasted with the line number that was shown before it, and may end in a comment.
bool describes(std::string_view entry, const std::string& description) {
  entry.remove_prefix(std::min(entry.find_first_not_of("0123456789 \t"), entry.size()));
  if (!entry.starts_with(description)) return false;
  const std::string_view rest = lab::trimmed(entry.substr(description.size()));
  return rest.empty() || rest.starts_with('#');
}

}  // namespace

MutationReport testMutants(const Exercise& exercise) {
  MutationReport report;
  if (!exercise.hasTests() || !exercise.solution) return report;
  const Outline solution(*exercise.solution);
  const std::vector<std::string> constants = expectedConstants(exercise);
  forEachMutant(solution, constants, [&](const Mutant& /*mutant*/) { ++report.made; });

  const Exercise hurried = withFewerSteps(exercise, *exercise.solution);
  const Checker checker(hurried);
  const std::size_t sample = std::min(report.made, kMostMutantsTried);
  std::size_t seen = 0;
  std::set<std::string> used;
  forEachMutant(solution, constants, [&](const Mutant& mutant) {
    if (report.tried * report.made >= ++seen * sample) return;
    ++report.tried;
    if (!checker.check(edited(solution.text(), {mutant.edit}), Depth::PassOrFail).passed) return;
    const std::string description = describe(solution, mutant);
    const auto entry = ranges::find_if(exercise.equivalentMutants,
                                       [&](const std::string& each) { return describes(each, description); });
    if (entry != exercise.equivalentMutants.end()) {
      used.insert(*entry);
      ++report.equivalent;
    } else {
      report.survivors.push_back({exercise.folder() + "/solution.lox", mutant.node->token.line, description});
    }
  });

  for (const std::string& entry : exercise.equivalentMutants) {
    if (report.tried == report.made && !used.contains(entry))
      report.staleEntries.push_back(
          {exercise.folder() + "/" + std::string(kEquivalentsName), 0, "No such mutant passes: " + entry});
  }
  return report;
}

}  // namespace paralox::course
