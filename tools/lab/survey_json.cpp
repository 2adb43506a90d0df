#include "paralox/tools/lab/survey_json.hpp"

#include "paralox/tools/lab/blame_view.hpp"
#include "paralox/tools/lab/cost_view.hpp"
#include "paralox/tools/lab/json.hpp"

namespace paralox::lab {
namespace {

// In the order of `Cell::Kind` and `Remedy::Cause`.
constexpr std::array kKinds = {"nothing", "output",        "stderr",        "survived-error", "value",
                               "exit",    "compile-error", "runtime-error", "stopped"};
constexpr std::array kCauses = {"rules", "model", "clock", "limit", "unknown"};

template <typename Items, typename Convert>
Json arrayOf(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json rowJson(const Row& row) {
  const auto cellJson = [](const Cell& cell) {
    return Json{
        {"kind", kKinds.at(static_cast<std::size_t>(cell.kind))}, {"line", cell.line}, {"text", cell.text}};
  };
  return {{"line", row.line}, {"differs", row.differs()}, {"cells", arrayOf(row.cells, cellJson)}};
}

Json blameJson(const Blame& blame) {
  const auto partingJson = [](const Parting& parting) {
    return Json{{"line", parting.line}, {"sentences", parting.sentences}};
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
          {"cause", kCauses.at(static_cast<std::size_t>(blame.remedy.cause))},
          {"changes", arrayOf(blame.remedy.changes, changeJson)},
          {"smallest", blame.remedy.isSmallest},
          {"firstDifferenceOnly", blame.remedy.isFirstOnly},
          {"summary", describeRemedy(blame)}};
}

Json costsJson(const Column& column) {
  Json costs = {{"variant", column.variant}};
  for (const CostRow& row : costRows(column.costs)) costs["totals"][row.label] = row.amount;
  costs["sites"] = arrayOf(costliestSites(column.costs), [](const Costs::Site& site) {
    return Json{{"line", site.span.line},
                {"operation", site.operation},
                {"lookUps", site.lookUps.count},
                {"misses", site.lookUps.misses},
                {"invalidations", site.lookUps.invalidations}};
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
