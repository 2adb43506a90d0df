#include "paralox/tools/lab/compare/comparison_view.hpp"

#include <algorithm>
#include <map>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/count_if.hpp>
#include <range/v3/algorithm/none_of.hpp>
#include <utility>

#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

using CellKind = Cell::Kind;

// A table longer than this shows only the first few rows of each kind that a source line gives.
constexpr std::size_t kLongTable = 500;
constexpr std::size_t kRepeatsShown = 10;
constexpr std::size_t kLongCell = 2000;

constexpr std::size_t kWidestCode = 48;
constexpr std::size_t kWidestCell = 100;
constexpr std::size_t kNarrowestBesideCode = 14;
constexpr std::size_t kNarrowestCell = 13;

/// A row to show, and how many were left out before it. The last may have only that count.
struct Entry {
  std::size_t omitted = 0;
  const Row* row = nullptr;
  std::vector<Box> cells = {};
};

Tone toneOf(const Cell& cell, bool differs) {
  if (cell.kind == CellKind::Nothing) return Tone::Faint;
  if (cell.kind >= CellKind::CompileError || cell.kind == CellKind::SurvivedError) return Tone::Bad;
  return differs ? Tone::Notable : Tone::Plain;
}

Box boxOf(const Cell& cell, const Row& row, bool full) {
  const bool differs = row.differs();
  const std::string text = textOf(cell, row);
  Box box{"", 0, {}, toneOf(cell, differs)};
  std::size_t room = full ? Screen::kUnbounded : kLongCell;
  for (const std::string_view line : splitLines(text)) {
    const std::string shown = differs ? visibleToTheEnd(line) : visible(line);
    box.lines.push_back(shortened(shown, room));
    if (widthOf(shown) >= room) {
      box.lines.push_back("(" + counted(cell.text.size(), "byte") + " in all; see --full)");
      break;
    }
    room -= widthOf(shown) + 1;
  }
  return box;
}

/// A program can print what looks like a mark or an escape. Then the row's texts are spelled out.
std::vector<Box> boxesOf(const Row& row, bool full) {
  std::vector<Box> boxes;
  boxes.reserve(row.cells.size());
  bool misleads = false;
  for (const Cell& cell : row.cells) {
    boxes.push_back(boxOf(cell, row, full));
    for (std::size_t other = 0; other + 1 < boxes.size(); ++other)
      misleads |= boxes[other].lines == boxes.back().lines && !cell.agreesWith(row.cells[other]);
  }
  for (std::size_t column = 0; misleads && column < boxes.size(); ++column) {
    Cell cell = row.cells[column];
    if (cell.kind != CellKind::Exit) cell.text = spelledOut(cell.text);
    boxes[column] = boxOf(cell, row, full);
  }
  return boxes;
}

std::vector<Entry> entriesOf(const Comparison& comparison, bool full) {
  const bool abridge = !full && comparison.rows.size() > kLongTable;
  std::map<std::pair<std::uint32_t, std::vector<std::size_t>>, std::size_t> repeats;
  std::vector<Entry> entries;
  std::size_t omitted = 0;
  for (const Row& row : comparison.rows) {
    if (abridge && ranges::none_of(row.cells, &Cell::endsRun) &&
        ++repeats[{row.line, row.agreement()}] > kRepeatsShown) {
      ++omitted;
      continue;
    }
    entries.push_back({std::exchange(omitted, 0), &row, boxesOf(row, full)});
  }
  if (omitted > 0) entries.push_back({omitted});
  return entries;
}

std::string omissionNote(std::size_t omitted) {
  return "⋮ " + counted(omitted, "more row") + " like those above; see --full";
}

std::vector<std::string> namesOf(const Comparison& comparison, const std::vector<std::size_t>& group) {
  std::vector<std::string> names;
  names.reserve(group.size());
  for (const std::size_t column : group) names.push_back(visible(comparison.columns[column].variant));
  return names;
}

/// One column for each result. Its title has a line for each variant that gave it.
Comparison merged(const Comparison& comparison) {
  Comparison fewer;
  for (const Row& row : comparison.rows) fewer.rows.push_back({row.line, {}});
  for (const std::vector<std::size_t>& group : comparison.groups()) {
    Column& column = fewer.columns.emplace_back(Column{"", comparison.columns[group.front()].outcome});
    for (const std::string& name : namesOf(comparison, group))
      column.variant += (column.variant.empty() ? "" : "\n") + name;
    for (std::size_t row = 0; row < fewer.rows.size(); ++row) {
      fewer.rows[row].cells.push_back(comparison.rows[row].cells[group.front()]);
    }
  }
  // Such a row came from a variant that gave its group's result by other lines.
  std::erase_if(fewer.rows, [](const Row& row) {
    return ranges::all_of(row.cells, [](const Cell& cell) { return cell.kind == CellKind::Nothing; });
  });
  return fewer;
}

std::vector<std::string> titleOf(const Column& column) {
  std::vector<std::string> lines;
  for (const std::string_view name : splitLines(column.variant)) lines.push_back(visible(name));
  return lines;
}

class ComparisonTable {
 public:
  ComparisonTable(const Comparison& comparison, const TableOptions& options)
      : screen_(options.screen), source_(options.source), entries_(entriesOf(comparison, options.full)) {
    for (const Column& column : comparison.columns) {
      titles_.push_back(titleOf(column));
      std::size_t& width = cellWidths_.emplace_back(0);
      for (const std::string& name : titles_.back()) width = std::clamp(widthOf(name), width, kWidestCell);
    }
    if (source_ != nullptr)
      numberWidth_ = std::max<std::size_t>(4, std::to_string(source_->lineCount()).size());
    for (const Entry& entry : entries_) measure(entry);
  }

  std::string render() {
    const bool inColumns = fitColumns();
    std::string text = inColumns ? header() : "";
    for (const Entry& entry : entries_) {
      if (entry.omitted > 0) text += renderParagraph(omissionNote(entry.omitted), screen_, Tone::Faint, 2);
      if (entry.row != nullptr) text += inColumns ? across(entry) : stacked(entry);
    }
    return text;
  }

 private:
  [[nodiscard]] std::string codeOf(const Row& row) const {
    return source_ != nullptr ? source_->shownCode(row.line) : "";
  }

  void measure(const Entry& entry) {
    if (entry.row != nullptr)
      codeWidth_ = std::max(codeWidth_, widthOf(shortened(codeOf(*entry.row), kWidestCode)));
    for (std::size_t column = 0; column < entry.cells.size(); ++column) {
      for (const std::string& line : entry.cells[column].lines) {
        cellWidths_[column] = std::clamp(widthOf(line), cellWidths_[column], kWidestCell);
      }
    }
  }

  /// The width of all that stands before the first rule.
  [[nodiscard]] std::size_t marginWidth() const {
    return 1 + (numberWidth_ > 0 ? numberWidth_ + 1 : 0) + (codeWidth_ > 0 ? codeWidth_ + 2 : 0);
  }

  /// Narrows the columns to the screen. The code gives way first. False if there is no room even then.
  bool fitColumns() {
    const std::size_t wantedCode = std::exchange(codeWidth_, 0);
    const auto roomAfter = [&](std::size_t gap) {
      return screen_.widthAfter(marginWidth() + gap + Screen::kRuleWidth * titles_.size());
    };
    std::vector<std::size_t> withCode = cellWidths_;
    withCode.push_back(wantedCode);
    std::size_t widest = fairWidth(withCode, roomAfter(2));
    if (widest >= kNarrowestBesideCode) {
      codeWidth_ = std::min(wantedCode, widest);
    } else {
      widest = fairWidth(cellWidths_, roomAfter(0));
    }
    for (std::size_t& width : cellWidths_) width = std::min(width, widest);
    return widest >= kNarrowestCell;
  }

  [[nodiscard]] std::string line(std::vector<Box> cells, bool differs, const std::string& number,
                                 const std::string& code) const {
    std::vector<Box> boxes = {{"", 1, {differs ? "≠" : ""}, Tone::Notable}};
    if (numberWidth_ > 0) {
      boxes.push_back({" ", numberWidth_, {paddedLeft(number, numberWidth_)}, Tone::Faint});
    }
    if (codeWidth_ > 0)
      boxes.push_back({"  ", codeWidth_, {shortened(code, kLongCell)}, Tone::Plain, /*yields=*/true});
    for (std::size_t column = 0; column < cells.size(); ++column) {
      cells[column].gap = screen_.rule();
      cells[column].width = cellWidths_[column];
      boxes.push_back(std::move(cells[column]));
    }
    return renderBoxes(boxes, screen_);
  }

  [[nodiscard]] std::string header() const {
    std::vector<Box> titles;
    titles.reserve(titles_.size());
    for (const auto& title : titles_) titles.push_back({"", 0, title, Tone::Strong});
    std::string text = line(std::move(titles), false, "line", "");
    if (source_ == nullptr) return text;

    std::string rule;
    const auto extend = [&](std::size_t width) {
      for (std::size_t drawn = 0; drawn < width; ++drawn) rule += "─";
    };
    extend(marginWidth());
    for (const std::size_t width : cellWidths_) {
      rule += "─┼─";
      extend(width);
    }
    return text + screen_.paint(Tone::Faint, rule) + "\n";
  }

  [[nodiscard]] std::string across(const Entry& entry) const {
    const Row& row = *entry.row;
    return line(entry.cells, row.differs(), row.line == 0 ? "" : std::to_string(row.line), codeOf(row));
  }

  /// Each distinct answer once, after the variants that gave it.
  [[nodiscard]] std::string stacked(const Entry& entry) const {
    const Row& row = *entry.row;
    std::string title = row.differs() ? "≠" : "=";
    if (source_ != nullptr && row.line != 0)
      title += " line " + std::to_string(row.line) + ": " + codeOf(row);
    std::string text = screen_.paint(Tone::Strong, shortened(title, screen_.width)) + "\n";

    std::size_t nameWidth = 0;
    std::map<std::size_t, std::vector<std::string>> namesByAnswer;
    const std::vector<std::size_t> agreement = row.agreement();
    for (std::size_t column = 0; column < titles_.size(); ++column) {
      for (const std::string& name : titles_[column]) {
        nameWidth = std::max(nameWidth, widthOf(name));
        namesByAnswer[agreement[column]].push_back(name);
      }
    }
    for (const auto& [first, names] : namesByAnswer) {
      const Box term{"  ", nameWidth, {row.differs() ? listed(names) : "all"}, Tone::Name};
      text += renderItem(term, entry.cells[first].lines, entry.cells[first].tone, screen_);
    }
    return text;
  }

  Screen screen_;
  const SourceText* source_;
  std::vector<Entry> entries_;
  std::vector<std::vector<std::string>> titles_;
  std::vector<std::size_t> cellWidths_;
  std::size_t numberWidth_ = 0;
  std::size_t codeWidth_ = 0;
};

std::string notesTitle(const Column& column) {
  return "About the error under " + listed(titleOf(column)) + ":";
}

std::string renderNotes(const Comparison& comparison, const Screen& screen) {
  std::string text;
  for (const Column& column : comparison.columns) {
    const auto& failure = column.outcome.failure;
    if (!failure || failure->notes.empty()) continue;
    text += "\n" + renderParagraph(notesTitle(column), screen);
    for (const std::string& note : failure->notes) text += renderParagraph(note, screen, Tone::Plain, 2);
  }
  return text;
}

void addTable(Document& document, const Comparison& comparison, const TableOptions& options) {
  using Style = Document::Table::Style;
  Document::Table table{{{{""}}, {{"line"}, Style::Figure}, {{"code"}, Style::Code}}};
  table.keyColumns = table.columns.size();
  for (const Column& column : comparison.columns) table.columns.push_back({titleOf(column), Style::Code});
  const auto addRow = [&](bool differs, std::uint32_t line, const std::string& code) {
    auto& entries = table.rows.emplace_back(Document::Table::Row{{}, differs}).entries;
    for (const std::string& text :
         {std::string(differs ? "≠" : ""), line == 0 ? "" : std::to_string(line), code}) {
      entries.push_back({{text}, Tone::Faint});
    }
  };
  for (const Entry& entry : entriesOf(comparison, options.full)) {
    if (entry.omitted > 0) {
      addRow(false, 0, omissionNote(entry.omitted));
      table.rows.back().entries.resize(table.columns.size());
    }
    if (entry.row == nullptr) continue;
    addRow(entry.row->differs(), entry.row->line,
           shortened(options.source->shownCode(entry.row->line), kWidestCell));
    for (const Box& cell : entry.cells) table.rows.back().entries.push_back({cell.lines, cell.tone});
  }
  document.blocks.emplace_back(std::move(table));
  for (const Column& column : comparison.columns) {
    const auto& failure = column.outcome.failure;
    if (!failure || failure->notes.empty()) continue;
    std::string text = notesTitle(column);
    for (const std::string& note : failure->notes) text += " " + visible(note);
    document.blocks.emplace_back(Document::Paragraph{text});
  }
}

}  // namespace

std::string textOf(const Cell& cell, const Row& row) {
  switch (cell.kind) {
    case CellKind::Nothing: return "·";
    case CellKind::ErrorOutput: return "stderr: " + cell.text;
    case CellKind::Exit: return "exit(" + cell.text + ")";
    case CellKind::Stopped: return ("stopped: " + cell.text).append(cell.advice);
    case CellKind::SurvivedError:
    case CellKind::RuntimeError:
      if (cell.line == row.line || cell.line == 0 || row.line == 0) return "error: " + cell.text;
      return "error on line " + std::to_string(cell.line) + ": " + cell.text;
    default: return cell.text;
  }
}

std::string renderTable(const Comparison& comparison, const TableOptions& options) {
  if (comparison.rows.empty()) return "";
  if (options.merged) return renderTable(merged(comparison), {options.screen, options.source, options.full});
  return ComparisonTable(comparison, options).render() + renderNotes(comparison, options.screen);
}

void addComparison(Document& document, const Comparison& comparison, const TableOptions& options) {
  if (!comparison.rows.empty()) addTable(document, options.merged ? merged(comparison) : comparison, options);
  document.blocks.emplace_back(summaryOf(comparison));
}

Document::Paragraph summaryOf(const Comparison& comparison) {
  if (comparison.rows.empty()) return {"The program printed nothing."};
  if (comparison.columns.size() == 1) return {"Add --as SPEC to compare with more."};
  const auto groups = comparison.groups();
  const auto differing = static_cast<std::size_t>(ranges::count_if(comparison.rows, &Row::differs));
  if (groups.size() == 1) {
    const std::string rows = differing == 0 ? "No row differs" : "Only the lines that ran differ (≠)";
    if (isCutOff(comparison.columns.front().outcome)) return {rows + ", but the runs were cut off."};
    return {rows + ": the variants agree.", Tone::Good};
  }
  std::string text = counted(differing, "row") + (differing == 1 ? " differs" : " differ") + " (≠). " +
                     counted(comparison.columns.size(), "variant") + " give " +
                     counted(groups.size(), "different result");
  for (const std::vector<std::size_t>& group : groups) {
    if (group.size() == 1) continue;
    text += "; " + listed(namesOf(comparison, group)) + " agree";
  }
  return {text + "."};
}

}  // namespace paralox::lab
