#include "paralox/tools/api/compare.hpp"

#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/none_of.hpp>

#include "paralox/tools/api/setup.hpp"
#include "paralox/tools/api/variants.hpp"
#include "paralox/tools/lab/blame/blame_view.hpp"
#include "paralox/tools/lab/compare/comparison_view.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::api {
namespace {

/// Past so many rows, only those that differ are shown, up to as many again, and those that end a run.
constexpr std::size_t kRowsShown = 200;
constexpr std::size_t kBytesInCell = 2000;
constexpr std::size_t kMarksInColumn = 50;

page::CellKind kindOf(const lab::Cell& cell) {
  using enum lab::Cell::Kind;
  switch (cell.kind) {
    case Nothing: return page::CellKind::Nothing;
    case Output:
    case Value: return page::CellKind::Output;
    case ErrorOutput: return page::CellKind::Stderr;
    case Exit: return page::CellKind::Exit;
    case CompileError: return page::CellKind::CompileError;
    case Stopped: return page::CellKind::Stopped;
    case SurvivedError:
    case RuntimeError: break;
  }
  return page::CellKind::Error;
}

std::vector<page::Row> shownRows(const Setup& setup, const lab::Comparison& comparison,
                                 std::size_t& omitted) {
  const lab::SourceText source(setup.source);
  std::vector<page::Row> rows;
  for (const lab::Row& row : comparison.rows) {
    const bool differs = row.differs();
    if (rows.size() >= (differs ? 2 : 1) * kRowsShown && ranges::none_of(row.cells, &lab::Cell::endsRun)) {
      ++omitted;
      continue;
    }
    const auto show = [&](const lab::Cell& cell) { return shownCell(cell, differs); };
    rows.push_back({.omittedBefore = std::exchange(omitted, 0),
                    .line = row.line,
                    .code = lab::shortened(source.shownCode(row.line), kBytesInCell),
                    .differs = differs,
                    .cells = setup.byColumn(arrayOf(row.cells, show))});
  }
  return rows;
}

std::vector<page::Mark> marksOf(const Setup& setup, const Outcome& outcome) {
  std::vector<page::Mark> marks;
  const auto mark = [&](const Span& span, std::string message, const std::string& note) {
    if (!note.empty()) message += " " + note;
    if (marks.size() == kMarksInColumn) return;
    const page::Range range = setup.rangeOf(span);
    marks.push_back({range.from, range.to, lab::shortened(lab::visible(message), kBytesInCell)});
  };
  for (const Diagnostic& diagnostic : outcome.diagnostics) {
    Span span = diagnostic.underlined();
    // The empty place after a token is hard to see and to point at, so the token's last character stands in.
    if (diagnostic.cure.line > 0 && span.length == 0) --span.offset, ++span.length;
    mark(span, diagnostic.message, diagnostic.note);
  }
  if (outcome.failure && !outcome.failure->trace.empty()) {
    // Several notes are a list, such as of the methods that a call could mean, and too long for a mark.
    const std::vector<std::string>& notes = outcome.failure->notes;
    mark(outcome.failure->trace.front().span, shownCell(lab::endingOf(outcome)).text,
         notes.size() == 1 ? notes.front() : "");
  }
  return marks;
}

page::Ending shownEnding(const Setup& setup, const Outcome& outcome) {
  const Failure failure = outcome.failure.value_or(Failure{});
  const auto frameText = [](const TraceFrame& frame) {
    return "line " + std::to_string(frame.span.line) + " in " + frame.function;
  };
  return {.marks = marksOf(setup, outcome),
          .trace = arrayOf(failure.trace, frameText),
          .notes = arrayOf(failure.notes, lab::visible),
          .isOutOfSteps = failure.halt == HaltCause::Steps};
}

std::size_t columnNamed(const Setup& setup, const std::string& spec) {
  return static_cast<std::size_t>(ranges::find(setup.columns, spec, &Setup::Column::spec) -
                                  setup.columns.begin());
}

/// The specs of all columns once the remedy's changes are made.
std::vector<std::string> remediedSpecs(const Setup& setup, const lab::Blame& blame) {
  std::vector<std::string> specs =
      arrayOf(setup.columns, [](const Setup::Column& column) { return column.spec; });
  const Catalog& catalog = setup.models.catalog();
  for (std::size_t side = 0; side < blame.variants.size(); ++side) {
    Variant variant = catalog.parse(blame.variants[side]);
    for (const lab::RuleChange& change : blame.remedy.changes) {
      if (change.side != side) continue;
      specs.at(columnNamed(setup, variant.spec)) = specWith(catalog, variant, change.rule, change.to);
      variant.settings[change.rule] = change.to;
    }
  }
  return specs;
}

page::Blame shownBlame(const Setup& setup, const lab::Report& report, const lab::Blame& blame) {
  std::vector<page::Finding> findings =
      arrayOf(lab::findingsOf(blame, report.source), [](const lab::Finding& each) {
        return page::Finding{each.text, each.code, each.deeds};
      });
  return {
      .columns = {columnNamed(setup, blame.variants[0]), columnNamed(setup, blame.variants[1])},
      .findings = std::move(findings),
      .remedy = lab::visible(lab::describeRemedy(blame)),
      .remedied = blame.remedy.changes.empty() ? std::nullopt : std::optional(remediedSpecs(setup, blame))};
}

}  // namespace

page::Cell shownCell(const lab::Cell& cell, bool differs) {
  const std::string_view whole = cell.text;
  std::string text;
  for (const std::string_view line : lab::splitLines(whole.substr(0, kBytesInCell)))
    text += (differs ? lab::visibleToTheEnd(line) : lab::visible(line)) + "\n";
  text.pop_back();
  if (whole.size() > kBytesInCell) text += "… (" + lab::counted(whole.size(), "byte") + " in all)";
  return {kindOf(cell), text, cell.line};
}

page::Comparison tabulate(const page::Setup& request) {
  const Setup setup(request);
  const auto problemOf = [](const Setup::Column& column) { return column.problem; };
  page::Comparison table{arrayOf(setup.columns, problemOf), setup.models.problem(),
                         setup.models.problemLine()};
  if (setup.variants.empty()) return table;

  lab::SharedInput input = setup.openInput();
  const lab::Comparison comparison =
      lab::sideBySide(lab::recordAll(setup.variants, setup.source, setup.limits, input));
  table.rows = shownRows(setup, comparison, table.omittedAfter);
  table.endings = setup.byColumn(arrayOf(
      comparison.columns, [&](const lab::Column& column) { return shownEnding(setup, column.outcome); }));
  if (comparison.refusedByAll()) {
    table.summary = "The program does not compile.";
  } else if (setup.variants.size() > 1 || comparison.rows.empty()) {
    table.summary = lab::summaryOf(comparison).text;
  }
  return table;
}

std::vector<page::Blame> explainDifferences(const page::Setup& request) {
  const Setup setup(request);
  const lab::Survey found = survey(setup.models.catalog(), setup.surveyRequest(""));
  const lab::Report& report = found.reports.front();
  return arrayOf(report.blames, [&](const lab::Blame& blame) { return shownBlame(setup, report, blame); });
}

}  // namespace paralox::api
