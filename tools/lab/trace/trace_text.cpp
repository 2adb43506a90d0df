#include "paralox/tools/lab/trace/trace_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/trace/event_text.hpp"

namespace paralox::lab {
namespace {

constexpr std::size_t kDeepestIndent = 6;
constexpr std::size_t kNarrowestText = 24;
constexpr std::size_t kWidestTracedCode = 120;
constexpr std::size_t kMostSearches = 12;

/// One bar for each call in progress; a deep recursion gets its number instead.
std::string depthBars(std::size_t depth) {
  std::string bars;
  if (depth > kDeepestIndent) return padded(fmt::format("┆ depth {}", depth), 2 * kDeepestIndent) + "┆ ";
  for (std::size_t level = 0; level < depth; ++level) bars += "┆ ";
  return bars;
}

std::string describeSearches(const Event& event) {
  const std::vector<const Event::Search*> searches = searchesShown(event);
  std::vector<std::string> steps;
  steps.reserve(searches.size());
  for (const Event::Search* search : searches) {
    steps.push_back(fmt::format("{} ({} {})", describeHolder(*search), search->found ? "has the" : "no",
                                describeSought(*search, event)));
  }
  if (steps.size() > kMostSearches) {
    const auto gap = steps.erase(steps.begin() + kMostSearches / 2, steps.end() - kMostSearches / 2);
    steps.insert(gap, grouped(searches.size() - kMostSearches) + " more");
  }
  return fmt::format("{}", fmt::join(steps, ", then "));
}

}  // namespace

TextTrace::TextTrace(Variant variant, std::string_view source, const Screen& screen)
    : variant_(std::move(variant)),
      source_(source),
      screen_(screen),
      numberWidth_(std::to_string(source_.lineCount()).size()) {}

std::string TextTrace::margin(std::string_view number, std::size_t depth) const {
  return screen_.paint(Tone::Faint, paddedLeft(number, numberWidth_) + " │ " + depthBars(depth));
}

std::string TextTrace::heading(const Event& event) const {
  const std::size_t used = numberWidth_ + Screen::kRuleWidth + widthOf(depthBars(event.depth));
  const std::size_t room = std::clamp(screen_.widthAfter(used), kNarrowestText, kWidestTracedCode);
  // The numbers in the margin are the main program's.
  const bool isImported = event.span.file.isImported();
  const std::string code =
      (isImported ? visible(event.span.place()) + ": " : "") + source_.shownCode(event.span);
  return margin(isImported ? "" : std::to_string(event.span.line), event.depth) +
         screen_.paint(Tone::Strong, shortened(code, room)) + "\n";
}

std::string TextTrace::item(std::size_t depth, const std::string& lead, std::string_view text,
                            Tone tone) const {
  const std::size_t used = numberWidth_ + Screen::kRuleWidth + widthOf(depthBars(depth)) + widthOf(lead);
  const std::string shown = visible(text);
  std::string lines;
  for (const std::string_view piece : wrapped(shown, std::max(screen_.widthAfter(used), kNarrowestText))) {
    const std::string start = lines.empty() ? screen_.paint(Tone::Faint, lead) : padded("", widthOf(lead));
    lines += margin("", depth) + start + screen_.paint(tone, piece) + "\n";
  }
  return lines;
}

std::string TextTrace::reasoning(const Event& event) const {
  const Event::Reasoning& why = event.reasoning;
  std::string text;
  const auto add = [&](std::string_view label, const std::string& detail, Tone tone) {
    text += item(event.depth, fmt::format("    {:<9}", label), detail, tone);
  };
  if (!why.searches.empty()) add("searched", describeSearches(event), Tone::Plain);
  for (const Event::Candidate& candidate : why.candidates) {
    using enum Event::Candidate::Standing;
    add(candidate.standing == Chosen    ? "winner"
        : candidate.standing == Applies ? "applies"
                                        : "no match",
        describeMethod(candidate) + (candidate.verdict.empty() ? "" : ": " + candidate.verdict),
        candidate.standing == Chosen ? Tone::Good : Tone::Plain);
  }
  for (const Event::Reason& reason : why.reasons) {
    const auto setting = variant_.settings.find(reason.rule);
    const std::string rule = setting != variant_.settings.end() ? reason.rule + "=" + setting->second
                             : reason.rule.empty()              ? variant_.model->name
                                                                : reason.rule;
    add("rule", rule + ": " + reason.text, Tone::Notable);
  }
  return text;
}

// Statements that follow each other on a line share its heading, but each turn of a loop gets one.
void TextTrace::beginStatement(const Span& span) {
  if (std::exchange(lastStatement_, span.offset) >= span.offset) shownPlace_.reset();
}

std::string TextTrace::event(const Event& event) {
  hasEvents_ = true;
  const std::pair place(event.span.place(), event.depth);
  const bool isNewPlace = std::exchange(shownPlace_, place) != place;
  return (isNewPlace ? heading(event) : "") +
         item(event.depth, "  ", describeOperation(event) + " → " + describeOutcome(event),
              event.error ? Tone::Bad : Tone::Name) +
         reasoning(event);
}

std::string TextTrace::printed(const Printed& printed) {
  shownPlace_.reset();
  const std::string start = paddedLeft(std::to_string(printed.line), numberWidth_) +
                            (printed.stream == Stream::Error ? " ! " : " » ");
  const std::size_t room = std::max(screen_.widthAfter(widthOf(start)), kNarrowestText);
  std::string text;
  for (const std::string_view line : splitLines(printed.text)) {
    const std::string shown = visible(line);
    std::string lead = screen_.paint(Tone::Good, start);
    for (const std::string_view piece : wrapped(shown, room))
      text += std::exchange(lead, padded("", widthOf(start))).append(piece) + "\n";
  }
  return text;
}

std::string TextTrace::end(const Outcome& outcome) {
  if (hasEvents_ || !outcome.diagnostics.empty() || outcome.failure) return "";
  return screen_.paint(Tone::Faint, "Nothing was traced. Variables show only with --variables.") + "\n";
}

}  // namespace paralox::lab
