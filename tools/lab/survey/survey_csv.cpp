#include "paralox/tools/lab/survey/survey_csv.hpp"

#include <fmt/format.h>

#include <span>

#include "paralox/tools/lab/blame/blame_view.hpp"
#include "paralox/tools/lab/compare/comparison_view.hpp"
#include "paralox/tools/lab/explain/cost_view.hpp"
#include "paralox/tools/lab/render/csv.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/survey/survey_view.hpp"

namespace paralox::lab {
namespace {

// A cell in Excel holds 32,767 characters.
constexpr std::size_t kLongestField = 32'000;

struct CsvLine {
  std::string kind;
  std::string line = {};
  std::string code = {};
  std::vector<std::string> cells = {};  ///< For the report's first columns, or all.
  std::string note = {};
};

/// It measures the text as it will be written, since an escape is longer than its character.
std::string cutToField(const std::string& text) {
  std::string shown = visibleLines(text);
  if (shown.size() <= kLongestField) return shown;
  return fmt::format("{}… ({} in all; see --full)", startWithin(shown, kLongestField),
                     counted(text.size(), "byte"));
}

void addRowLines(std::vector<CsvLine>& lines, const Report& report) {
  for (const Row& row : report.comparison.rows) {
    CsvLine line{row.differs() ? "differs" : "same", lineLabel({.line = row.line}),
                 report.source.shownCode(row.line)};
    for (const Cell& cell : row.cells) {
      line.cells.push_back(cell.kind == Cell::Kind::Nothing ? "" : textOf(cell, row));
    }
    lines.push_back(std::move(line));
  }
}

void addBlameLines(std::vector<CsvLine>& lines, const Report& report) {
  for (const Blame& blame : report.blames) {
    const Span place = blame.partings.empty() ? Span{} : blame.partings.front().span();
    lines.push_back(
        {"blame",
         lineLabel(place),
         report.source.shownCode(place),
         {},
         fmt::format("{} and {} differ. {}", blame.variants[0], blame.variants[1], describeRemedy(blame))});
  }
}

void addLanguageLines(std::vector<CsvLine>& lines, const Report& report, bool withCode) {
  CsvLine code{"translation"};
  for (const Translated& each : report.translations) {
    const std::string verdict = verdictOn(each, report.comparison).text;
    if (!verdict.empty()) lines.push_back({.kind = "verdict", .note = verdict});
    if (!withCode || !each.translation.succeeded()) continue;
    code.cells.resize(report.comparison.columns.size());
    code.cells[each.column] = each.translation.code;
  }
  if (!code.cells.empty()) lines.push_back(std::move(code));
}

void addCostLines(std::vector<CsvLine>& lines, std::span<const Column> measured) {
  const std::size_t first = lines.size();
  for (const Column& column : measured) {
    std::size_t index = first;
    for (const CostRow& cost : costRows(column.costs)) {
      if (index == lines.size()) lines.push_back({.kind = "cost", .note = cost.label});
      lines[index++].cells.push_back(fmt::format("{}", cost.amount));
    }
  }
}

}  // namespace

std::string renderSurveyCsv(const Survey& survey, const ViewOptions& options) {
  const std::vector<std::string> titles = survey.titles();
  std::string csv;
  const auto write = [&](const std::string& program, const CsvLine& line) {
    std::vector<std::string> fields = {program, line.kind, line.line, line.code};
    const std::size_t margin = fields.size();
    fields.insert(fields.end(), line.cells.begin(), line.cells.end());
    fields.resize(margin + titles.size());
    fields.push_back(line.note);
    for (std::string& field : fields) {
      if (!options.full) field = cutToField(field);
    }
    csv += csvRecord(fields);
  };
  write("program", {"kind", "line", "code", titles, "note"});
  for (const std::string& note : survey.lineup.leftOut) write("", {.kind = "left out", .note = note});
  for (const Report& report : survey.reports) {
    std::vector<CsvLine> lines;
    addRowLines(lines, report);
    lines.push_back({.kind = "result", .cells = resultsOf(report)});
    addBlameLines(lines, report);
    addLanguageLines(lines, report, options.code);
    if (options.costs)
      addCostLines(lines, std::span(report.comparison.columns).first(survey.lineup.variants.size()));

    const std::vector<std::size_t> places = survey.placesOf(report);
    for (CsvLine& line : lines) {
      std::vector<std::string> cells(titles.size());
      for (std::size_t column = 0; column < line.cells.size(); ++column)
        cells[places[column]] = std::move(line.cells[column]);
      line.cells = std::move(cells);
      write(report.path, line);
    }
  }
  return markedAsUtf8(std::move(csv));
}

}  // namespace paralox::lab
