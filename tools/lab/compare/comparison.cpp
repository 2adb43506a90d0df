#include "paralox/tools/lab/compare/comparison.hpp"

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/equal.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/transform.hpp>
#include <utility>

#include "paralox/tools/lab/compare/alignment.hpp"
#include "paralox/tools/lab/render/error_view.hpp"

namespace paralox::lab {
namespace {

using CellKind = Cell::Kind;

template <typename Item>
std::vector<std::uint32_t> linesOf(const std::vector<Item>& items) {
  std::vector<std::uint32_t> lines(items.size());
  ranges::transform(items, lines.begin(), &Item::line);
  return lines;
}

void addPrinted(Comparison& comparison, std::size_t column, const std::vector<Printed>& printed) {
  std::vector<Row> rows;
  for (const auto& [old, added] : align(linesOf(comparison.rows), linesOf(printed))) {
    Row row = old ? std::move(comparison.rows[*old])
                  : Row{printed[*added].line, std::vector<Cell>(comparison.columns.size())};
    if (added) row.cells[column] = cellOf(printed[*added]);
    rows.push_back(std::move(row));
  }
  comparison.rows = std::move(rows);
}

/// An error belongs beside what the others printed on a line that was running, however deep the call in
/// which it arose. Failing that, endings share a row if they agree or if no line sets them apart.
bool belongsIn(const Row& row, const Cell& ending, const Outcome& outcome) {
  const auto isOnRow = [&](const TraceFrame& frame) { return frame.span.mainLine() == row.line; };
  if (outcome.failure && ranges::any_of(outcome.failure->trace, isOnRow)) return true;
  return ranges::any_of(row.cells, [&](const Cell& cell) {
    return cell.agreesWith(ending) || (cell.endsRun() && (cell.line == 0 || ending.line == 0));
  });
}

void addEnding(Comparison& comparison, std::size_t column) {
  const Outcome& outcome = comparison.columns[column].outcome;
  Cell ending = endingOf(outcome);
  if (ending.kind == CellKind::Nothing) return;

  std::vector<Row>& rows = comparison.rows;
  const auto isOwn = [&](const Row& row) { return row.cells[column].kind != CellKind::Nothing; };
  const auto rest = std::find_if(rows.rbegin(), rows.rend(), isOwn).base();
  auto home = std::find_if(rest, rows.end(), [&](const Row& row) { return belongsIn(row, ending, outcome); });
  if (home == rows.end()) {
    // A compile error comes before all output, and a value after it.
    const auto place = std::find_if(rest, rows.end(), [&](const Row& row) {
      return ending.kind != CellKind::Value &&
             (ending.kind == CellKind::CompileError || row.line >= ending.line);
    });
    home = rows.insert(place, Row{ending.line, std::vector<Cell>(comparison.columns.size())});
  }
  home->cells[column] = std::move(ending);
}

}  // namespace

Cell cellOf(const Printed& printed) {
  if (const auto& failure = printed.failure) {
    return {CellKind::SurvivedError, lineOf(*failure), printed.text + importedPlaceOf(*failure)};
  }
  return {printed.stream == Stream::Output ? CellKind::Output : CellKind::ErrorOutput, printed.line,
          printed.text};
}

Cell endingOf(const Outcome& outcome) {
  if (!outcome.diagnostics.empty()) {
    std::string text = renderErrors(outcome);
    text.pop_back();
    return {CellKind::CompileError, outcome.diagnostics.front().span.mainLine(), std::move(text)};
  }
  if (const auto& failure = outcome.failure) {
    return {failure->halt ? CellKind::Stopped : CellKind::RuntimeError, lineOf(*failure),
            failure->message + importedPlaceOf(*failure), adviceOn(*failure)};
  }
  if (outcome.exitRequest) return {CellKind::Exit, 0, std::to_string(*outcome.exitRequest)};
  if (outcome.value) return {CellKind::Value, 0, *outcome.value};
  return {};
}

std::vector<std::size_t> Row::agreement() const {
  std::vector<std::size_t> firsts;
  firsts.reserve(cells.size());
  for (const Cell& cell : cells) {
    const auto first = ranges::find_if(cells, [&](const Cell& other) { return other.agreesWith(cell); });
    firsts.push_back(static_cast<std::size_t>(first - cells.begin()));
  }
  return firsts;
}

bool Row::differs() const {
  return !ranges::all_of(cells, [&](const Cell& cell) { return cell.agreesWith(cells.front()); });
}

std::vector<std::vector<std::size_t>> Comparison::groups() const {
  std::vector<std::vector<const Cell*>> results(columns.size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (!row.cells[column].isSilent()) results[column].push_back(&row.cells[column]);
    }
  }
  std::vector<std::vector<std::size_t>> found;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    auto group = ranges::find_if(found, [&](const std::vector<std::size_t>& members) {
      return ranges::equal(results[column], results[members.front()],
                           [](const Cell* one, const Cell* other) { return one->agreesWith(*other); });
    });
    if (group == found.end()) group = found.emplace(group);
    group->push_back(column);
  }
  return found;
}

bool Comparison::refusedByAll() const {
  return !columns.front().outcome.diagnostics.empty() && groups().size() == 1;
}

Comparison sideBySide(std::vector<Transcript> transcripts) {
  Comparison comparison;
  for (Transcript& run : transcripts)
    comparison.columns.push_back({run.variant, std::move(run.outcome), std::move(run.costs)});
  for (std::size_t column = 0; column < transcripts.size(); ++column) {
    addPrinted(comparison, column, transcripts[column].printed);
  }
  // Only now are all the rows known that an ending might join.
  for (std::size_t column = 0; column < transcripts.size(); ++column) addEnding(comparison, column);
  return comparison;
}

}  // namespace paralox::lab
