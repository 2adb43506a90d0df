#include "paralox/tools/lab/render/error_view.hpp"

#include <algorithm>

#include "paralox/tools/lab/render/source_text.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

constexpr std::size_t kNarrowestExcerpt = 20;
constexpr std::size_t kWidestExcerpt = 160;

std::string excerpt(const SourceText& source, const Span& span, const Screen& screen) {
  if (!span.file.isMain() && !span.file.isImported()) return "";
  Place place = source.placeOf(span);
  std::string code = source.of(span.file).shownLine(place.line);
  if (code.empty()) return "";

  const std::string number = "  " + std::to_string(place.line);

  const std::size_t room =
      std::clamp(screen.widthAfter(number.size() + Screen::kRuleWidth), kNarrowestExcerpt, kWidestExcerpt);
  if (place.column + 2 > room) {
    const std::string_view skipped = fittingStart(code, place.column - room / 2);
    place.column = place.column - widthOf(skipped) + 1;
    code.replace(0, skipped.size(), "…");
  }
  const std::string carets(std::min(place.width, room - place.column), '^');
  return screen.paint(Tone::Faint, number) + screen.rule() + shortened(code, room) + "\n" +
         padded("", number.size()) + screen.rule() + padded("", place.column) +
         screen.paint(Tone::Bad, carets) + "\n";
}

std::string headline(std::string_view message, const Screen& screen) {
  std::string text;
  for (const std::string_view line : splitLines(message))
    text += screen.paint(Tone::Bad, visible(line)) + "\n";
  return text;
}

}  // namespace

std::string_view adviceOn(const Failure& failure) {
  if (failure.halt == HaltCause::Steps) return " Raise it with --max-steps.";
  if (failure.halt == HaltCause::Memory) return " Raise it with --max-memory.";
  if (failure.halt == HaltCause::Output) return " Raise it with --max-output.";
  return "";
}

std::string messageWithAdvice(const Failure& failure) {
  return std::string(failure.message).append(adviceOn(failure));
}

std::string renderErrors(const Outcome& outcome) {
  std::string text;
  for (const Diagnostic& diagnostic : outcome.diagnostics) text += diagnostic.textAndNote();
  if (outcome.failure) text += messageWithAdvice(*outcome.failure) + "\n" + outcome.failure->traceAndNotes();
  return text;
}

std::string renderErrorsWithExcerpts(const Outcome& outcome, std::string_view source, const Screen& screen) {
  if (outcome.diagnostics.empty() && !outcome.failure) return "";
  const SourceText lines(source);
  std::string text;
  for (const Diagnostic& diagnostic : outcome.diagnostics) {
    text += headline(diagnostic.text(), screen) + excerpt(lines, diagnostic.underlined(), screen);
    if (!diagnostic.note.empty()) text += "note: " + visible(diagnostic.note) + "\n";
  }
  if (const auto& failure = outcome.failure) {
    text += headline(messageWithAdvice(*failure), screen);
    if (!failure->trace.empty()) text += excerpt(lines, failure->trace.front().span, screen);
    // A note may quote a field's name, which can be any string.
    const std::string rest = failure->traceAndNotes();
    for (const std::string_view line : splitLines(rest)) text += visible(line) + "\n";
    text.pop_back();
  }
  return text;
}

}  // namespace paralox::lab
