#include "paralox/tools/lab/survey/survey_json.hpp"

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
    return inFile({{"line", site.span.line},
                   {"operation", site.operation},
                   {"lookUps", site.lookUps.count},
                   {"misses", site.lookUps.misses},
                   {"invalidations", site.lookUps.invalidations}},
                  site.span.file);
  });
  return costs;
}

Json reportJson(const Report& report, bool withCosts) {
  const Comparison& comparison = report.comparison;
  const auto groupJson = [&](const std::vector<std::size_t>& group) {
    return arrayOf(group, [&](std::size_t column) { return comparison.columns[column].variant; });
  };
  Json json = {{"path", report.path},
               {"differs", report.differs()},
               {"groups", arrayOf(comparison.groups(), groupJson)},
               {"rows", arrayOf(comparison.rows, rowJson)},
               {"blame", arrayOf(report.blames, blameJson)}};
  if (withCosts) json["costs"] = arrayOf(comparison.columns, costsJson);
  return json;
}

}  // namespace

std::string renderSurveyJson(const Survey& survey, const ViewOptions& options) {
  return jsonText(
      {{"variants", arrayOf(survey.lineup.variants, [](const Variant& variant) { return variant.spec; })},
       {"leftOut", survey.lineup.leftOut},
       {"programs",
        arrayOf(survey.reports, [&](const Report& report) { return reportJson(report, options.costs); })}},
      2);
}

}  // namespace paralox::lab
