#include <algorithm>

#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

using Table = Document::Table;

constexpr std::size_t kGap = Table::kGap;
constexpr std::size_t kNarrowestColumn = 12;
constexpr std::size_t kWidestColumn = 100;

std::vector<std::size_t> columnWidths(const Table& table, const Screen& screen) {
  std::vector<std::size_t> widths = table.widths(kWidestColumn);
  const std::size_t widest =
      std::max(kNarrowestColumn, fairWidth(widths, screen.widthAfter(kGap * (widths.size() - 1))));
  for (std::size_t& width : widths) width = std::min(width, widest);
  return widths;
}

struct TextWriter {
  const Screen& screen;
  std::string text = {};
  /// A heading runs straight into its section, whose parts stay together.
  bool inSection = false;

  void separate() {
    if (!text.empty() && !inSection) text += '\n';
  }
  [[nodiscard]] std::size_t indent() const { return inSection ? kGap : 0; }

  void operator()(const Document::Heading& heading) {
    inSection = false;
    separate();
    text += renderParagraph(heading.text, screen, Tone::Strong);
    inSection = true;
  }

  void operator()(const Document::Paragraph& paragraph) {
    separate();
    text += renderParagraph(paragraph.text + (paragraph.code.empty() ? "" : " " + paragraph.code), screen,
                            paragraph.tone, indent());
  }

  void operator()(const Document::Definitions& definitions) {
    std::size_t width = 0;
    for (const auto& [term, sentence] : definitions.items) width = std::max(width, widthOf(term));
    for (const auto& [term, sentence] : definitions.items) {
      text += renderItem({padded("", indent() + kGap), width, {term}, Tone::Name}, {sentence}, Tone::Plain,
                         screen);
    }
  }

  void operator()(const Table& table) {
    separate();
    const std::vector<std::size_t> widths = columnWidths(table, {screen.widthAfter(indent())});
    const auto addRow = [&](const std::vector<Document::Entry>& entries) {
      std::vector<Box> boxes;
      for (std::size_t column = 0; column < widths.size(); ++column) {
        Box box{padded("", column == 0 ? indent() : kGap), widths[column], entries[column].lines,
                entries[column].tone};
        if (table.columns[column].style == Table::Style::Figure) {
          for (std::string& line : box.lines) line = paddedLeft(line, box.width);
        }
        boxes.push_back(std::move(box));
      }
      text += renderBoxes(boxes, screen);
    };
    std::vector<Document::Entry> titles;
    titles.reserve(table.columns.size());
    for (const Table::Column& column : table.columns) titles.push_back({column.title, Tone::Strong});
    addRow(titles);
    for (const Table::Row& row : table.rows) addRow(row.entries);
  }

  void operator()(const Document::Listing& /*listing*/) {}
  void operator()(const Document::Code& code) {
    for (const std::string& line : code.lines) text += line.empty() ? "\n" : "    " + line + "\n";
  }
};

}  // namespace

std::string renderText(const Document& document, const Screen& screen) {
  TextWriter writer{screen};
  for (const auto& block : document.blocks) std::visit(writer, block);
  return std::move(writer.text);
}

}  // namespace paralox::lab
