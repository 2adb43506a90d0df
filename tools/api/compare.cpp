#include "paralox/tools/api/compare.hpp"

#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/none_of.hpp>

#include "paralox/tools/api/variants.hpp"
#include "paralox/tools/lab/blame/blame_view.hpp"
#include "paralox/tools/lab/compare/comparison_view.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/survey/report.hpp"
#include "paralox/tools/lab/survey/survey_json.hpp"

namespace paralox::api {
namespace {

/// Past so many rows, only those that differ are shown, up to as many again, and those that end a run.
constexpr std::size_t kRowsShown = 200;
constexpr std::size_t kBytesInCell = 2000;
constexpr std::size_t kMarksInColumn = 50;

std::string kindOf(const lab::Cell& cell) {
  using enum lab::Cell::Kind;
  switch (cell.kind) {
    case Nothing: return "nothing";
    case Output:
    case Value: return "output";
    case ErrorOutput: return "stderr";
    case Exit: return "exit";
    case CompileError: return "compile-error";
    case Stopped: return "stopped";
    case SurvivedError:
    case RuntimeError: break;
  }
  return "error";
}

Json rowsJson(const Setup& setup, const lab::Comparison& comparison, std::size_t& omitted) {
  const lab::SourceText source(setup.source);
  Json rows = Json::array();
  for (const lab::Row& row : comparison.rows) {
    const bool differs = row.differs();
    if (rows.size() >= (differs ? 2 : 1) * kRowsShown && ranges::none_of(row.cells, &lab::Cell::endsRun)) {
      ++omitted;
      continue;
    }
    const auto cellJson = [&](const lab::Cell& cell) { return shownCell(cell, differs); };
    rows.push_back({{"omittedBefore", std::exchange(omitted, 0)},
                    {"line", row.line},
                    {"code", lab::shortened(source.shownCode(row.line), kBytesInCell)},
                    {"differs", differs},
                    {"cells", setup.byColumn(arrayOf(row.cells, cellJson))}});
  }
  return rows;
}

Json marksJson(const Setup& setup, const Outcome& outcome) {
  Json marks = Json::array();
  const auto mark = [&](const Span& span, const std::string& message) {
    if (marks.size() == kMarksInColumn) return;
    marks.push_back(setup.rangeOf(span));
    marks.back()["message"] = lab::shortened(lab::visible(message), kBytesInCell);
  };
  for (const Diagnostic& diagnostic : outcome.diagnostics) mark(diagnostic.span, diagnostic.message);
  if (outcome.failure && !outcome.failure->trace.empty())
    mark(outcome.failure->trace.front().span, shownCell(lab::endingOf(outcome)).at("text"));
  return marks;
}

Json endingJson(const Setup& setup, const Outcome& outcome) {
  const Failure failure = outcome.failure.value_or(Failure{});
  const auto frameText = [](const TraceFrame& frame) {
    return "line " + std::to_string(frame.span.line) + " in " + frame.function;
  };
  return {{"marks", marksJson(setup, outcome)},
          {"trace", arrayOf(failure.trace, frameText)},
          {"notes", arrayOf(failure.notes, lab::visible)},
          {"isOutOfSteps", failure.halt == HaltCause::Steps}};
}

std::size_t columnNamed(const Setup& setup, const std::string& spec) {
  return static_cast<std::size_t>(ranges::find(setup.columns, spec, &Setup::Column::spec) -
                                  setup.columns.begin());
}

/// The specs of all columns once the remedy's changes are made.
Json remediedSpecs(const Setup& setup, const lab::Blame& blame) {
  Json specs = arrayOf(setup.columns, [](const Setup::Column& column) { return column.spec; });
  const Catalog& catalog = setup.models.catalog();
  for (std::size_t side = 0; side < blame.variants.size(); ++side) {
    Variant variant = catalog.parse(blame.variants[side]);
    for (const lab::RuleChange& change : blame.remedy.changes) {
      if (change.side != side) continue;
      specs[columnNamed(setup, variant.spec)] = specWith(catalog, variant, change.rule, change.to);
      variant.settings[change.rule] = change.to;
    }
  }
  return specs;
}

Json blameJson(const Setup& setup, const lab::Report& report, const lab::Blame& blame) {
  lab::Document document;
  lab::addBlame(document, blame, report.source);
  document.blocks.pop_back();  // The remedy, which has a place of its own.
  Json findings = Json::array();
  for (const auto& block : document.blocks) {
    if (const auto* paragraph = std::get_if<lab::Document::Paragraph>(&block)) {
      findings.push_back({{"text", paragraph->text}, {"code", paragraph->code}, {"deeds", Json::array()}});
    } else if (const auto* deeds = std::get_if<lab::Document::Definitions>(&block)) {
      findings.back()["deeds"] = arrayOf(deeds->items, [](const auto& deed) { return deed.second; });
    }
  }
  return {
      {"columns", arrayOf(blame.variants, [&](const std::string& spec) { return columnNamed(setup, spec); })},
      {"findings", findings},
      {"remedy", lab::visible(lab::describeRemedy(blame))},
      {"remedied", blame.remedy.changes.empty() ? Json() : remediedSpecs(setup, blame)}};
}

}  // namespace

Json shownCell(const lab::Cell& cell, bool differs) {
  std::string_view whole = cell.text;
  // The page has none of the options that the command line advises.
  if (cell.kind == lab::Cell::Kind::Stopped) whole = whole.substr(0, whole.rfind(" Raise it with"));
  std::string text;
  for (const std::string_view line : lab::splitLines(whole.substr(0, kBytesInCell)))
    text += (differs ? lab::visibleToTheEnd(line) : lab::visible(line)) + "\n";
  text.pop_back();
  if (whole.size() > kBytesInCell) text += "… (" + lab::counted(whole.size(), "byte") + " in all)";
  return {{"kind", kindOf(cell)}, {"text", text}, {"line", cell.line}};
}

Json comparisonJson(const Json& request) {
  const Setup setup(request);
  const auto problemOf = [](const Setup::Column& column) { return column.problem; };
  Json json = {{"problems", arrayOf(setup.columns, problemOf)},
               {"modelProblem", orNull(setup.models.problem())},
               {"endings", Json::array()},
               {"rows", Json::array()},
               {"omittedAfter", 0},
               {"summary", ""}};
  if (setup.variants.empty()) return json;

  lab::SharedInput input = setup.openInput();
  const lab::Comparison comparison =
      lab::sideBySide(lab::recordAll(setup.variants, setup.source, setup.limits, input));
  std::size_t omitted = 0;
  json["rows"] = rowsJson(setup, comparison, omitted);
  json["omittedAfter"] = omitted;
  json["endings"] = setup.byColumn(arrayOf(
      comparison.columns, [&](const lab::Column& column) { return endingJson(setup, column.outcome); }));
  if (comparison.refusedByAll()) {
    json["summary"] = "The program does not compile.";
  } else if (setup.variants.size() > 1 || comparison.rows.empty()) {
    json["summary"] = lab::summaryOf(comparison).text;
  }
  return json;
}

Json explanationJson(const Json& request) {
  const Setup setup(request);
  lab::SharedInput input = setup.openInput();
  const lab::Report report =
      lab::investigate(setup.models.catalog(), setup.variants, "", {setup.source, setup.limits, input});
  return arrayOf(report.blames, [&](const lab::Blame& blame) { return blameJson(setup, report, blame); });
}

Json nativeReportJson(const Json& request) {
  const Setup setup(request);
  lab::SharedInput input = setup.openInput();
  lab::Survey survey{{setup.variants, {}}, {}};
  survey.reports.push_back(lab::investigate(setup.models.catalog(), setup.variants, request.at("path"),
                                            {setup.source, {}, input}, {.everyPair = true}));
  return lab::renderSurveyJson(survey, {});
}

}  // namespace paralox::api
