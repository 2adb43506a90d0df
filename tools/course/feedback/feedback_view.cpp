#include "paralox/tools/course/feedback/feedback_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

using lab::Tone;

constexpr std::size_t kMostChecksExplained = 3;
constexpr std::size_t kWidestLine = 400;
constexpr std::size_t kNarrowestText = 20;

std::string shownLine(std::string_view line) { return lab::shortened(lab::visible(line), kWidestLine); }

std::vector<std::string> shownLines(std::string_view listing) {
  std::vector<std::string> lines;
  for (const std::string_view line : lab::splitLines(listing)) lines.push_back(shownLine(line));
  lines.pop_back();
  return lines;
}

/// A line that is too long goes on further to the right.
std::string renderListed(const std::string& line, const lab::Screen& screen, std::size_t indent) {
  const std::string_view first =
      lab::wrapped(line, std::max(screen.widthAfter(indent), kNarrowestText)).front();
  const std::string_view rest = lab::trimmed(std::string_view(line).substr(first.size()));
  const std::size_t hanging = indent + std::min(line.find_first_not_of(' '), kNarrowestText) + 2;
  return (first.empty() ? "" : std::string(indent, ' ').append(first)) + "\n" +
         (rest.empty() ? "" : lab::renderParagraph(rest, screen, Tone::Plain, hanging));
}

std::string renderRemarks(const std::vector<Remark>& remarks, const lab::Screen& screen, std::size_t indent) {
  std::string text;
  for (const Remark& remark : remarks) {
    text += lab::renderParagraph(shownLine(remark.text), screen, Tone::Plain, indent);
    for (const std::string& line : shownLines(remark.listing)) text += renderListed(line, screen, indent + 2);
  }
  return text;
}

/// Mysteries that did the same share an entry.
std::string renderProbe(const Probe& probe, const lab::Screen& screen) {
  std::vector<std::pair<std::string, std::string>> labelsAndListings;
  for (const Observation& observation : probe.observations) {
    const std::vector<std::string> lines = linesOf(observation);
    const auto same = ranges::find_if(probe.observations,
                                      [&](const Observation& other) { return linesOf(other) == lines; });
    if (&*same != &observation) continue;
    std::string labels;
    for (const Observation& other : probe.observations) {
      if (linesOf(other) == lines) labels += (labels.empty() ? "" : " ") + other.label;
    }
    labelsAndListings.emplace_back(labels, listingOf(observation));
  }
  std::size_t width = 0;
  for (const auto& entry : labelsAndListings) width = std::max(width, entry.first.size());

  std::string text = screen.paint(Tone::Strong, fmt::format("The program on line {}", probe.line)) + "\n";
  for (const auto& [labels, listing] : labelsAndListings) {
    const std::size_t room = std::clamp(screen.widthAfter(width + 5), kNarrowestText, kWidestLine);
    text += lab::renderBoxes(
        {{"  ", width, {labels}, Tone::Name}, {screen.rule(), room, shownLines(listing)}}, screen);
  }
  return text + "\n";
}

}  // namespace

std::string renderFeedback(const Feedback& feedback, const lab::Screen& screen) {
  std::string text;
  for (const Probe& probe : feedback.probes) text += renderProbe(probe, screen);

  std::vector<std::string> explained;
  for (const Check& check : feedback.checks) {
    text += renderStatus(check.passed, check.name, screen);
    std::string remarks = renderRemarks(check.remarks, screen, 6);
    if (remarks.empty() || explained.size() == kMostChecksExplained) continue;
    // One fault often shows under every variant.
    if (ranges::count(explained, remarks) > 0) continue;
    text += remarks;
    explained.push_back(std::move(remarks));
  }
  if (feedback.checks.empty()) return text + renderRemarks(feedback.remarks, screen, 0);
  if (!feedback.remarks.empty()) text += "\n" + renderRemarks(feedback.remarks, screen, 0);
  return text + "\n" + screen.paint(feedback.passed ? Tone::Good : Tone::Notable, feedback.summary) + "\n";
}

std::string renderStatus(bool passed, std::string_view text, const lab::Screen& screen) {
  return (passed ? screen.paint(Tone::Good, "ok  ") : screen.paint(Tone::Bad, "FAIL")) + "  " +
         shownLine(text) + "\n";
}

std::string scoreText(double score) {
  std::string text = fmt::format("{:.2f}", score);
  while (text.back() == '0') text.pop_back();
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace paralox::course
