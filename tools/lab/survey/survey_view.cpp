#include "paralox/tools/lab/survey/survey_view.hpp"

#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/count_if.hpp>
#include <span>

#include "paralox/tools/lab/blame/blame_view.hpp"
#include "paralox/tools/lab/compare/comparison_view.hpp"
#include "paralox/tools/lab/explain/cost_view.hpp"
#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

using Table = Document::Table;
using Style = Table::Style;

constexpr std::uint32_t kLongestListing = 300;
constexpr std::size_t kLongestQuote = 200;
constexpr std::size_t kSitesShown = 3;

Table tableWith(std::vector<Table::Column> leading, const std::vector<std::string>& titles, Style style) {
  Table table{std::move(leading)};
  table.keyColumns = table.columns.size();
  for (const std::string& title : titles) table.columns.push_back({{visible(title)}, style});
  return table;
}

void addCosts(Document& document, const Report& report, const Lineup& lineup, const std::string& title) {
  Table totals = tableWith({{{""}}}, lineup.titles(), Style::Figure);
  Table sites{{{{"variant"}},
               {{"line"}, Style::Figure},
               {{"site"}, Style::Code},
               {{"look-ups"}, Style::Figure},
               {{"misses"}, Style::Figure},
               {{"invalidations"}, Style::Figure}}};
  // Those of real languages, which have no costs, come last.
  for (const Column& column : std::span(report.comparison.columns).first(lineup.variants.size())) {
    std::size_t index = 0;
    for (const CostRow& cost : costRows(column.costs)) {
      if (index == totals.rows.size()) totals.rows.push_back({{{{cost.label}}}});
      totals.rows[index++].entries.push_back({{cost.figure}});
    }
    std::string name = visible(column.variant);
    for (const Costs::Site& site : costliestSites(column.costs, kSitesShown)) {
      Table::Row& row = sites.rows.emplace_back(Table::Row{{{{std::exchange(name, "")}, Tone::Name}}});
      for (const std::string& text :
           {lineLabel(site.span), visible(site.operation), grouped(site.lookUps.count),
            grouped(site.lookUps.misses), grouped(site.lookUps.invalidations)}) {
        row.entries.push_back({{text}});
      }
    }
  }
  document.blocks.emplace_back(Document::Heading{3, title});
  document.blocks.emplace_back(std::move(totals));
  if (sites.rows.empty()) return;
  document.blocks.emplace_back(Document::Heading{3, "The sites that cost most"});
  document.blocks.emplace_back(std::move(sites));
}

void addVerdicts(Document& document, const Report& report) {
  for (const Translated& each : report.translations) {
    Document::Paragraph verdict = verdictOn(each, report.comparison);
    if (!verdict.text.empty()) document.blocks.emplace_back(std::move(verdict));
  }
}

void addCode(Document& document, const Report& report, const ViewOptions& options) {
  for (const Translated& each : report.translations) {
    if (!options.code || !each.translation.succeeded()) continue;
    Document::Code code;
    for (const std::string_view line : splitLines(each.translation.code)) code.lines.push_back(visible(line));
    code.lines.pop_back();
    document.blocks.emplace_back(Document::Heading{3, "In " + std::string(each.language->title)});
    document.blocks.emplace_back(std::move(code));
  }
}

void addFindings(Document& document, const Report& report, const Lineup& lineup, const ViewOptions& options) {
  addVerdicts(document, report);
  for (const Blame& blame : report.blames) addBlame(document, blame, report.source);
  addCode(document, report, options);
  if (options.costs) addCosts(document, report, lineup, "Costs");
}

/// About its translations, than its row in a matrix does.
bool hasMoreToSay(const Report& report, const ViewOptions& options) {
  const auto isTold = [&](const Translated& each) { return options.code || !each.hasColumn(); };
  return ranges::count_if(report.translations, isTold) > 0;
}

void addLeftOut(Document& document, const Lineup& lineup) {
  for (const std::string& note : lineup.leftOut) {
    document.blocks.emplace_back(Document::Paragraph{visible(note), Tone::Faint});
  }
}

/// A, B, and after Z, AA.
std::string letterFor(std::size_t index) {
  constexpr std::size_t kLetters = 26;
  return (index < kLetters ? "" : letterFor(index / kLetters - 1)) +
         static_cast<char>('A' + index % kLetters);
}

std::string wordForEnding(const Column& column) {
  if (!column.outcome.diagnostics.empty()) return " refused";
  if (isCutOff(column.outcome)) return " stopped";
  return column.outcome.failure ? " error" : "";
}

std::string causesOf(const Report& report) {
  std::vector<std::string> causes;
  const auto add = [&](const std::string& cause) {
    if (ranges::count(causes, cause) == 0) causes.push_back(cause);
  };
  for (const Blame& blame : report.blames) {
    for (const RuleChange& change : blame.remedy.changes) add(change.rule);
    if (blame.remedy.cause == Remedy::Cause::Model) add("the model");
    if (blame.remedy.cause == Remedy::Cause::Chance) add("chance");
    if (blame.remedy.cause == Remedy::Cause::Limit) add("a limit");
    if (blame.remedy.cause == Remedy::Cause::Unknown) add("something unknown");
  }
  return visible(listed(causes));
}

Table::Row matrixRow(const Report& report, const Survey& survey) {
  const bool differs = report.differs();
  Table::Row row{{{{differs ? "≠" : ""}, Tone::Notable}, {{visible(report.path)}}}, differs};
  const std::size_t margin = row.entries.size();
  row.entries.resize(margin + survey.titles().size(), {{"·"}, Tone::Faint});
  const std::vector<std::size_t> places = survey.placesOf(report);
  const std::vector<std::string> results = resultsOf(report);
  for (std::size_t column = 0; column < places.size(); ++column) {
    const Tone tone = differs ? Tone::Notable : Tone::Faint;
    const bool endedWell = wordForEnding(report.comparison.columns[column]).empty();
    row.entries[margin + places[column]] = {{results[column]}, endedWell ? tone : Tone::Bad};
  }
  row.entries.push_back({{causesOf(report)}});
  return row;
}

void addMatrix(Document& document, const Survey& survey) {
  Table matrix = tableWith({{{""}}, {{"program"}}}, survey.titles(), Style::Text);
  matrix.columns.push_back({{"decided by"}});
  std::set<std::string> limitsReached;
  for (const Report& report : survey.reports) {
    matrix.rows.push_back(matrixRow(report, survey));
    for (const Column& column : report.comparison.columns) {
      if (isCutOff(column.outcome)) limitsReached.insert(messageWithAdvice(*column.outcome.failure));
    }
  }
  const auto differing = static_cast<std::size_t>(ranges::count_if(matrix.rows, &Table::Row::isMarked));
  document.blocks.emplace_back(std::move(matrix));
  document.blocks.emplace_back(Document::Paragraph{
      grouped(differing) + " of " + counted(survey.reports.size(), "program") +
      (differing == 1 ? " differs" : " differ") + " (≠). In each row, variants with the same letter agree."});
  for (const std::string& limit : limitsReached) {
    document.blocks.emplace_back(Document::Paragraph{"stopped: " + visible(limit), Tone::Bad});
  }
}

void addListing(Document& document, const Report& report, bool full) {
  if (!full && report.source.lineCount() > kLongestListing) return;
  Document::Listing listing;
  for (std::uint32_t line = 1; line <= report.source.lineCount(); ++line) {
    listing.lines.push_back(
        shortened(report.source.shownLine(line), full ? Screen::kUnbounded : kLongestQuote));
  }
  for (const Blame& blame : report.blames) {
    for (const Parting& parting : blame.partings) listing.marked.insert(parting.span().mainLine());
  }
  document.blocks.emplace_back(std::move(listing));
}

}  // namespace

std::vector<std::string> resultsOf(const Report& report) {
  const auto groups = report.comparison.groups();
  std::vector<std::string> results(report.comparison.columns.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const std::size_t column : groups[group])
      results[column] = letterFor(group) + wordForEnding(report.comparison.columns[column]);
  }
  return results;
}

std::string renderSurvey(const Survey& survey, const ViewOptions& options, const Screen& screen) {
  Document document;
  if (survey.isMatrix) {
    addMatrix(document, survey);
    addLeftOut(document, survey.lineup);
    for (const Report& report : survey.reports) {
      if (hasMoreToSay(report, options)) {
        document.blocks.emplace_back(Document::Heading{2, visible(report.path)});
        addVerdicts(document, report);
        addCode(document, report, options);
      }
      if (options.costs) addCosts(document, report, survey.lineup, "Costs of " + visible(report.path));
    }
    return renderText(document, screen);
  }
  const Report& report = survey.reports.front();
  const std::string table =
      renderTable(report.comparison, {screen, &report.source, options.full, options.merged});
  document.blocks.emplace_back(summaryOf(report.comparison));
  addLeftOut(document, survey.lineup);
  addFindings(document, report, survey.lineup, options);
  return table + (table.empty() ? "" : "\n") + renderText(document, screen);
}

Document surveyDocument(const Survey& survey, const ViewOptions& options) {
  Document document{survey.isMatrix ? "Programs by variants" : visible(survey.reports.front().path), {}};
  if (survey.isMatrix) addMatrix(document, survey);
  addLeftOut(document, survey.lineup);
  for (const Report& report : survey.reports) {
    if (survey.isMatrix && !options.costs && !report.differs() && !hasMoreToSay(report, options)) continue;
    if (survey.isMatrix) document.blocks.emplace_back(Document::Heading{2, visible(report.path)});
    addListing(document, report, options.full);
    addComparison(document, report.comparison, {{}, &report.source, options.full, options.merged});
    addFindings(document, report, survey.lineup, options);
  }
  return document;
}

}  // namespace paralox::lab
