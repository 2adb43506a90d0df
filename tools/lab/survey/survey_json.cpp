#include "paralox/tools/lab/survey/survey_json.hpp"

#include <range/v3/algorithm/count_if.hpp>
#include <span>

#include "paralox/tools/lab/blame/blame_view.hpp"
#include "paralox/tools/lab/explain/cost_view.hpp"
#include "paralox/tools/lab/render/json.hpp"

namespace paralox::lab {
namespace {

const char* jsonName(Cell::Kind kind) {
  switch (kind) {
    case Cell::Kind::Output: return "output";
    case Cell::Kind::ErrorOutput: return "stderr";
    case Cell::Kind::SurvivedError: return "survived-error";
    case Cell::Kind::Value: return "value";
    case Cell::Kind::Exit: return "exit";
    case Cell::Kind::CompileError: return "compile-error";
    case Cell::Kind::RuntimeError: return "runtime-error";
    case Cell::Kind::Stopped: return "stopped";
    case Cell::Kind::Nothing: break;
  }
  return "nothing";
}

const char* jsonName(Remedy::Cause cause) {
  switch (cause) {
    case Remedy::Cause::Rules: return "rules";
    case Remedy::Cause::Model: return "model";
    case Remedy::Cause::Chance: return "chance";
    case Remedy::Cause::Limit: return "limit";
    case Remedy::Cause::Unknown: break;
  }
  return "unknown";
}

template <typename Items, typename Convert>
Json arrayOf(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json rowJson(const Row& row) {
  const auto cellJson = [](const Cell& cell) {
    return Json{{"kind", jsonName(cell.kind)},
                {"line", cell.line},
                {"text", std::string(cell.text).append(cell.advice)}};
  };
  return {{"line", row.line}, {"differs", row.differs()}, {"cells", arrayOf(row.cells, cellJson)}};
}

/// Names the file of an object's `line`, if that is not the main program.
Json inFile(Json object, const FileName& file) {
  if (file.isImported()) object["file"] = file.text();
  return object;
}

Json blameJson(const Blame& blame) {
  const auto partingJson = [](const Parting& parting) {
    return inFile({{"line", parting.line}, {"sentences", parting.sentences}}, parting.file);
  };
  const auto changeJson = [&](const RuleChange& change) {
    return Json{{"variant", blame.variants[change.side]},
                {"rule", change.rule},
                {"from", change.from},
                {"to", change.to}};
  };
  return {{"variants", blame.variants},
          {"partings", arrayOf(blame.partings, partingJson)},
          {"beyondReach", blame.isBeyondReach},
          {"cause", jsonName(blame.remedy.cause)},
          {"changes", arrayOf(blame.remedy.changes, changeJson)},
          {"smallest", blame.remedy.isSmallest},
          {"firstDifferenceOnly", blame.remedy.isFirstOnly},
          {"summary", describeRemedy(blame)}};
}

Json costsJson(const Column& column) {
  Json costs = {{"variant", column.variant}};
  for (const CostRow& row : costRows(column.costs)) costs["totals"][row.label] = row.amount;
  costs["sites"] = arrayOf(costliestSites(column.costs), [](const Costs::Site& site) {
    Json json = {{"line", site.span.line},
                 {"operation", site.operation},
                 {"lookUps", site.lookUps.count},
                 {"misses", site.lookUps.misses},
                 {"invalidations", site.lookUps.invalidations}};
    if (!site.whyNotKept.empty()) json["whyNotKept"] = site.whyNotKept;
    return inFile(std::move(json), site.span.file);
  });
  return costs;
}

const char* jsonName(RealRun::Ending ending) {
  switch (ending) {
    case RealRun::Ending::Finished: return "finished";
    case RealRun::Ending::Failed: return "failed";
    case RealRun::Ending::Stopped: return "stopped";
    case RealRun::Ending::Refused: return "refused";
    case RealRun::Ending::Missing: break;
  }
  return "missing";
}

Json translatedJson(const Translated& each, const Comparison& comparison, bool withCode) {
  Json json = {{"language", each.language->name}, {"variant", comparison.columns[each.column].variant}};
  if (!each.translation.succeeded()) json["problem"] = each.translation.problem();
  if (each.translation.succeeded() && withCode) json["code"] = each.translation.code;
  if (each.real)
    json["real"] = {
        {"ending", jsonName(each.real->ending)}, {"message", each.real->message}, {"agrees", each.agrees}};
  return json;
}

Json reportJson(const Report& report, const ViewOptions& options) {
  const Comparison& comparison = report.comparison;
  const auto groupJson = [&](const std::vector<std::size_t>& group) {
    return arrayOf(group, [&](std::size_t column) { return comparison.columns[column].variant; });
  };
  Json json = {{"path", report.path},
               {"differs", report.differs()},
               {"groups", arrayOf(comparison.groups(), groupJson)},
               {"rows", arrayOf(comparison.rows, rowJson)},
               {"blame", arrayOf(report.blames, blameJson)}};
  std::span measured(comparison.columns);
  if (!report.translations.empty()) {
    json["columns"] = arrayOf(comparison.columns, [](const Column& column) { return column.variant; });
    json["translations"] = arrayOf(report.translations, [&](const Translated& each) {
      return translatedJson(each, comparison, options.code);
    });
    measured = measured.first(measured.size() - static_cast<std::size_t>(ranges::count_if(
                                                    report.translations, &Translated::hasColumn)));
  }
  if (options.costs) json["costs"] = arrayOf(measured, costsJson);
  return json;
}

}  // namespace

std::string renderSurveyJson(const Survey& survey, const ViewOptions& options) {
  const Lineup& lineup = survey.lineup;
  Json json = {{"variants", arrayOf(lineup.variants, [](const Variant& variant) { return variant.spec; })}};
  if (!lineup.labels.empty()) json["labels"] = lineup.titles();
  json["leftOut"] = lineup.leftOut;
  json["programs"] =
      arrayOf(survey.reports, [&](const Report& report) { return reportJson(report, options); });
  return jsonText(json, 2);
}

}  // namespace paralox::lab
