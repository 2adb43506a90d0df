#include <algorithm>

#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

using Table = Document::Table;

// Beyond this, padding a whole column for one long cell would make the source harder to read.
constexpr std::size_t kWidestPadding = 200;

/// Text that no Markdown reader takes for markup, a link or collapsible space.
std::string markdownEscaped(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool startsLink = text.substr(at).starts_with("://") || (byte == '.' && result.ends_with("www"));
    if (byte == ' ' && (at == 0 || text[at - 1] == ' ')) {
      result += "&nbsp;";
    } else if (byte == '<' || byte == '>' || byte == '&') {
      result += markupEscaped(text.substr(at, 1));
    } else {
      if (startsLink || std::string_view("\\`*_[]|~$@").find(byte) != std::string_view::npos ||
          (byte == '#' && (at == 0 || text[at - 1] == ' '))) {
        result += '\\';
      }
      result += byte;
    }
  }
  return result;
}

std::string cellText(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines)
    text += (&line == &lines.front() ? "" : "<br>") + markdownEscaped(line);
  return text;
}

std::string cellText(const Document::Entry& entry) {
  if (entry.link.empty()) return cellText(entry.lines);
  return "[" + cellText(entry.lines) + "](" + percentEncoded(entry.link) + ")";
}

std::string markdownOf(const Document::Heading& heading) {
  return std::string(static_cast<std::size_t>(heading.level), '#') + " " + markdownEscaped(heading.text) +
         "\n";
}

std::string markdownOf(const Document::Paragraph& paragraph) {
  return markdownEscaped(paragraph.text + (paragraph.code.empty() ? "" : " " + paragraph.code)) + "\n";
}

std::string markdownOf(const Document::Definitions& definitions) {
  std::string text;
  for (const auto& [term, sentence] : definitions.items)
    text += "- **" + markdownEscaped(term) + "**: " + markdownEscaped(sentence) + "\n";
  return text;
}

std::string markdownOf(const Table& table) {
  std::vector<std::vector<std::string>> grid(table.rows.size() + 2);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const bool isFigure = table.columns[column].style == Table::Style::Figure;
    grid[0].push_back(cellText(table.columns[column].title));
    grid[1].emplace_back("---");
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      grid[row + 2].push_back(cellText(table.rows[row].entries[column]));
    }
    std::size_t width = 0;
    for (const auto& cells : grid) width = std::clamp(widthOf(cells.back()), width, kWidestPadding);
    grid[1].back() = std::string(width - 1, '-') + (isFigure ? ":" : "-");
    for (auto& cells : grid) cells.back() = (isFigure ? paddedLeft : padded)(cells.back(), width);
  }
  std::string text;
  for (const auto& cells : grid) {
    for (const std::string& cell : cells) text += "| " + cell + " ";
    text += "|\n";
  }
  return text;
}

/// An indented block, which no line of the program can close as it could a fence.
std::string markdownOf(const Document::Listing& listing) {
  const std::size_t width = std::to_string(listing.lines.size()).size();
  std::string text;
  for (std::size_t index = 0; index < listing.lines.size(); ++index) {
    const std::string& line = listing.lines[index];
    text += "    " + paddedLeft(std::to_string(index + 1), width) + (line.empty() ? "" : "  " + line) + "\n";
  }
  return text;
}

std::string markdownOf(const Document::Code& code) {
  std::string text;
  for (const std::string& line : code.lines) text += line.empty() ? "\n" : "    " + line + "\n";
  return text;
}

}  // namespace

std::string renderMarkdown(const Document& document) {
  std::string text = markdownOf(Document::Heading{1, document.title});
  for (const auto& block : document.blocks) {
    text += "\n" + std::visit([](const auto& each) { return markdownOf(each); }, block);
  }
  return text;
}

}  // namespace paralox::lab
