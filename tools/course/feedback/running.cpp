#include "paralox/tools/course/feedback/running.hpp"

#include <algorithm>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/core/imports/imports.hpp"
#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/parse.hpp"
#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostLinesListed = 32;
constexpr std::size_t kMostSyntaxErrors = 3;

struct TimelessRecorder final : lab::Recorder {
  TimelessRecorder(std::size_t maxOutput, bool keepsErrors)
      : Recorder(maxOutput), keepsErrors_(keepsErrors) {}

  double now() override { return 0; }
  void printError(std::string_view text, std::uint32_t line) override {
    if (keepsErrors_) Recorder::printError(text, line);
  }

 private:
  bool keepsErrors_;
};

/// The innermost line of the program itself. Code that a hook has returned runs in frames of its own.
std::string linePrefixOf(const Failure& failure) {
  const auto frame =
      ranges::find_if(failure.trace, [](const TraceFrame& each) { return each.span.file.isMain(); });
  return frame == failure.trace.end() ? "" : "[line " + std::to_string(frame->span.line) + "] ";
}

/// Whether the message has a place in a script, such as `inner.lox:12`. Every fault of a hook has.
bool namesScript(std::string_view message) { return message.find(".lox:") != std::string_view::npos; }

}  // namespace

lab::Transcript runRepeatably(const Variant& variant, std::string_view source, const lab::Limits& limits,
                              const std::function<void(Session&)>& prepare) {
  lab::SharedInput noInput;
  TimelessRecorder recorder(limits.maxOutput, modelFileOf(variant.spec).empty());
  recorder.begin(noInput);
  Session session(variant.semantics(), recorder, limits.run);
  if (prepare) prepare(session);
  Outcome outcome = session.run(source);
  return {variant.spec, recorder.finish(), std::move(outcome), session.costs()};
}

std::vector<std::string> outputOf(const lab::Transcript& run) {
  std::vector<std::string> lines;
  for (const lab::Printed& printed : run.printed) {
    if (printed.stream != lab::Stream::Output) continue;
    for (const std::string_view line : lab::splitLines(printed.text)) lines.emplace_back(line);
  }
  return lines;
}

Observation observationOf(std::string label, const lab::Transcript& run) {
  Observation observation{std::move(label), outputOf(run)};
  const Outcome& outcome = run.outcome;
  if (lab::isCutOff(outcome)) {
    observation.ending = Observation::Ending::Stopped;
    observation.message = outcome.failure->message;
  } else if (outcome.failure) {
    observation.ending = Observation::Ending::Failed;
    observation.message = linePrefixOf(*outcome.failure) + outcome.failure->message;
  } else if (!outcome.diagnostics.empty()) {
    observation.ending = Observation::Ending::Failed;
    observation.message = outcome.diagnostics.front().text();
  }
  return observation;
}

std::optional<std::string> faultOfModelIn(const lab::Transcript& run) {
  if (modelFileOf(run.variant).empty()) return std::nullopt;
  const Outcome& outcome = run.outcome;
  const std::string message = outcome.failure               ? outcome.failure->message
                              : outcome.diagnostics.empty() ? ""
                                                            : outcome.diagnostics.front().text();
  return namesScript(message) ? std::optional(message) : std::nullopt;
}

Observation secretObservationOf(std::string label, const lab::Transcript& run) {
  Observation observation = observationOf(std::move(label), run);
  if (!faultOfModelIn(run)) return observation;
  // The rest of the message goes with the place, since it may quote the script's names.
  if (observation.ending == Observation::Ending::Stopped) {
    observation.message = "The program has run into a limit.";
  } else {
    observation.message =
        (run.outcome.failure ? linePrefixOf(*run.outcome.failure) : "") + "This language can't do that.";
  }
  return observation;
}

Observation observeSecret(const Variant& variant, std::string_view source, const lab::Limits& limits) {
  return secretObservationOf("", runRepeatably(variant, source, limits));
}

std::vector<std::string> linesOf(const Observation& observation) {
  std::vector<std::string> lines = observation.output;
  if (observation.ending == Observation::Ending::Failed) lines.push_back("error: " + observation.message);
  if (observation.ending == Observation::Ending::Stopped) lines.push_back("stopped: " + observation.message);
  return lines;
}

std::string listingOf(const std::vector<std::string>& lines) {
  std::string text;
  const std::size_t first = lines.size() > kMostLinesListed ? kMostLinesListed - 2 : lines.size();
  for (std::size_t index = 0; index < first; ++index) text += lines[index] + "\n";
  if (first == lines.size()) return text;
  // The last line tells how the run ended.
  return text + "… " + lab::counted(lines.size() - first - 1, "more line") + "\n" + lines.back() + "\n";
}

std::string listingOf(const Observation& observation) {
  const std::vector<std::string> lines = linesOf(observation);
  return lines.empty() ? "(no output)\n" : listingOf(lines);
}

std::optional<std::uint32_t> firstLineOfCode(std::string_view text) {
  std::vector<Diagnostic> strays;
  const Token token = Lexer(text, strays).next();
  if (!strays.empty()) return strays.front().span.line;
  return token.kind == TokenKind::End ? std::nullopt : std::optional(token.span.line);
}

std::optional<Remark> whyNoProgram(std::string_view text, bool mayImport) {
  if (!firstLineOfCode(text)) return Remark{"The file has no code yet."};
  Outcome outcome;
  outcome.diagnostics = parse(text, SourceKind::Program).diagnostics;
  if (outcome.diagnostics.empty()) {
    // Left to a run, an import would be cut out as a try-out, and the student would hear of missing names.
    const std::vector<std::string> paths = importedPaths(text);
    if (paths.empty() || mayImport) return std::nullopt;
    return Remark{"An exercise can read no files, so this can't import '" + paths.front() +
                  "'. Put that file's text here instead."};
  }
  outcome.diagnostics.resize(std::min(outcome.diagnostics.size(), kMostSyntaxErrors));
  const std::uint32_t line = outcome.diagnostics.front().underlined().line;
  return Remark{"There is a syntax error on line " + std::to_string(line) + ".",
                lab::renderErrorsWithExcerpts(outcome, text, {}), line};
}

}  // namespace paralox::course
