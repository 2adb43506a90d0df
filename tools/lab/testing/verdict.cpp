#include "paralox/tools/lab/testing/verdict.hpp"

#include <range/v3/algorithm/transform.hpp>
#include <set>
#include <tuple>
#include <unordered_map>

#include "paralox/tools/lab/compare/alignment.hpp"
#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::lab {
namespace {

using Side = Mismatch::Side;
using Mismatches = std::vector<Mismatch>;

/// Line for line if the counts are equal. If not, by text, so that one missing line is one mismatch.
std::vector<Pairing> pairLines(const std::vector<Expected>& expected, const std::vector<OutputLine>& actual) {
  if (expected.size() == actual.size()) {
    std::vector<Pairing> pairings(expected.size());
    for (std::size_t index = 0; index < expected.size(); ++index) pairings[index] = {index, index};
    return pairings;
  }
  std::unordered_map<std::string_view, std::uint32_t> keyByText;
  const auto keysOf = [&](const auto& lines) {
    std::vector<std::uint32_t> keys(lines.size());
    ranges::transform(lines, keys.begin(), [&](const auto& line) {
      return keyByText.try_emplace(line.text, static_cast<std::uint32_t>(keyByText.size())).first->second;
    });
    return keys;
  };
  const std::vector<std::uint32_t> expectedKeys = keysOf(expected);
  return align(expectedKeys, keysOf(actual));
}

void judgeOutput(const std::vector<Expected>& expected, const Transcript& run, Mismatches& found) {
  const std::vector<OutputLine> actual = outputLinesOf(run);
  for (const auto& [wanted, got] : pairLines(expected, actual)) {
    if (wanted && got && expected[*wanted].text == actual[*got].text) continue;
    if (wanted)
      found.push_back({Side::Expected, expected[*wanted].line, "expected", expected[*wanted].text, true});
    if (got)
      found.push_back({Side::Actual, actual[*got].line, "printed", std::string(actual[*got].text), true});
  }
}

bool sameErrors(const std::vector<Expected>& expected, const std::vector<Diagnostic>& actual) {
  std::set<std::string> wanted;
  std::set<std::string> got;
  for (const Expected& error : expected) wanted.insert(error.text);
  for (const Diagnostic& error : actual) got.insert(error.text());
  return wanted == got;
}

bool endsAsExpected(const Expectations& expected, const Outcome& outcome) {
  if (expected.refusesToCompile()) {
    const std::vector<Diagnostic>& errors = outcome.diagnostics;
    if (errors.empty()) return false;
    if (expected.compileError) return errors.front().text().ends_with(expected.compileError->text);
    return sameErrors(expected.cloxErrors, errors) || sameErrors(expected.jloxErrors, errors);
  }
  if (const auto& error = expected.runtimeError) {
    return outcome.failure && splitLines(outcome.failure->message).front() == error->text &&
           (!expected.runtimeErrorIsOnItsLine || lineOf(*outcome.failure) == error->line);
  }
  return outcome.exitStatus() == 0;
}

void addExpectedEnding(const Expectations& expected, Mismatches& found) {
  if (const auto& error = expected.runtimeError) {
    found.push_back({Side::Expected, error->line, "expected runtime error", error->text});
    return;
  }
  std::vector<Expected> errors = expected.bookErrors();
  if (expected.compileError) errors = {*expected.compileError};
  for (const Expected& error : errors) {
    found.push_back({Side::Expected, error.line, "expected compile error", error.text});
  }
}

void addActualEnding(const Outcome& outcome, Mismatches& found) {
  const auto addNote = [&](const std::string& note) { found.push_back({Side::Actual, 0, "note", note}); };
  for (const Diagnostic& error : outcome.diagnostics) {
    found.push_back({Side::Actual, error.span.mainLine(), "compile error", error.text()});
    if (!error.note.empty()) addNote(error.note);
  }
  if (const auto& failure = outcome.failure) {
    found.push_back({Side::Actual, lineOf(*failure), failure->halt ? "stopped" : "runtime error",
                     messageWithAdvice(*failure) + importedPlaceOf(*failure)});
    for (const std::string& note : failure->notes) addNote(note);
  } else if (outcome.diagnostics.empty()) {
    found.push_back({Side::Actual, 0, "ended", "with exit status " + std::to_string(outcome.exitStatus())});
  }
}

Mismatches badComments(const SourceText& source, const Catalog& catalog,
                       const std::vector<std::string>& tested) {
  Mismatches found;
  for (const Expected& slip : slipsIn(source))
    found.push_back({Side::Actual, slip.line, "bad comment", slip.text});
  std::set<std::string> checked(tested.begin(), tested.end());
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
    for (const std::string& spec : listedVariants(source, line)) {
      // A plug-in is known only while the command line names it.
      const std::string_view file = modelFileOf(spec);
      if ((!file.empty() && !file.ends_with(".lox")) || !checked.insert(spec).second) continue;
      try {
        std::ignore = catalog.parse(spec);
      } catch (const VariantError& error) {
        found.push_back({Side::Actual, line, "bad comment", std::string(splitLines(error.what()).front())});
      }
    }
  }
  return found;
}

}  // namespace

std::vector<std::string> ownVariants(const SourceText& source, const Catalog& catalog) {
  const std::vector<std::string> declared = declaredVariants(source);
  return declared.empty() ? std::vector{modelNames(catalog).front()} : declared;
}

Verdict judge(const Expectations& expected, const Transcript& run) {
  Verdict verdict{run.variant, {}};
  // Where nothing ran, a list of all the missing output would only bury the cause.
  if (run.outcome.diagnostics.empty()) judgeOutput(expected.output, run, verdict.mismatches);
  if (!endsAsExpected(expected, run.outcome)) {
    addExpectedEnding(expected, verdict.mismatches);
    addActualEnding(run.outcome, verdict.mismatches);
  }
  return verdict;
}

std::vector<Verdict> testProgram(std::string_view source, const Catalog& catalog,
                                 std::vector<std::string> specs, const Limits& limits) {
  const SourceText lines(source);
  if (specs.empty()) specs = ownVariants(lines, catalog);
  const Mismatches bad = badComments(lines, catalog, specs);

  std::vector<Verdict> verdicts;
  for (const std::string& spec : specs) {
    try {
      SharedInput input;
      verdicts.push_back(
          judge(expectationsFor(lines, spec), record(catalog.parse(spec), source, limits, input)));
    } catch (const VariantError& error) {
      verdicts.push_back({spec, {{Side::Actual, 0, "no such variant", error.what()}}});
    }
    Mismatches& mismatches = verdicts.back().mismatches;
    mismatches.insert(mismatches.begin(), bad.begin(), bad.end());
  }
  return verdicts;
}

}  // namespace paralox::lab
