#include "paralox/tools/cli/course/lesson_view.hpp"

#include "paralox/tools/lab/render/source_text.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

constexpr std::size_t kCodeIndent = 4;

std::vector<std::string> shownLinesOf(std::string_view text) {
  const lab::SourceText source(text);
  std::vector<std::string> lines;
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line) lines.push_back(source.shownLine(line));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::string indentedLine(const std::string& line, std::size_t indent) {
  return line.empty() ? "" : std::string(indent, ' ') + line;
}

}  // namespace

std::string renderLesson(std::string_view markdown, const lab::Screen& screen) {
  std::string text;
  bool inCode = false;
  for (const std::string& line : shownLinesOf(markdown)) {
    if (line.starts_with("```")) {
      inCode = !inCode;
    } else if (inCode) {
      text += screen.paint(lab::Tone::Name, indentedLine(line, kCodeIndent)) + "\n";
    } else {
      text += screen.paint(line.starts_with('#') ? lab::Tone::Strong : lab::Tone::Plain, line) + "\n";
    }
  }
  return text;
}

std::string renderListing(std::string_view text, std::size_t indent) {
  std::string listing;
  for (const std::string& line : shownLinesOf(text)) listing += indentedLine(line, indent) + "\n";
  return listing;
}

}  // namespace paralox::cli
