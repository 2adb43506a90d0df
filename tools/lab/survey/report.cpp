#include "paralox/tools/lab/survey/report.hpp"

#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find.hpp>

namespace paralox::lab {

Report investigate(const Catalog& catalog, const Lineup& lineup, std::string path,
                   const Experiment& experiment, const BlameOptions& options, const RealOptions& real) {
  const std::vector<Variant>& variants = lineup.variants;
  std::vector<Transcript> runs = recordAll(variants, experiment.source, experiment.limits, experiment.input);
  for (const auto& [column, label] : lineup.labels) runs[column].variant = label;
  std::vector<Blame> blames = blameAll(catalog, variants, runs, experiment, options);
  std::vector<Translated> translations;
  if (real.showCode || real.run)
    translations = translateFor(variants, experiment.source, experiment.input.fetched(), real);
  Comparison comparison = withRealColumns(std::move(runs), translations);
  return {std::move(path), SourceText(experiment.source), std::move(comparison), std::move(blames),
          std::move(translations)};
}

std::vector<std::string> Survey::titles() const {
  std::vector<std::string> all = lineup.titles();
  for (const Language* language : languagesOf(lineup.variants)) {
    const auto ranIt = [&](const Report& report) {
      return ranges::any_of(report.translations, [&](const Translated& each) {
        return each.language == language && each.hasColumn();
      });
    };
    if (ranges::any_of(reports, ranIt)) all.push_back(realTitle(*language));
  }
  return all;
}

std::vector<std::size_t> Survey::placesOf(const Report& report) const {
  const std::vector<std::string> all = titles();
  std::vector<std::size_t> places;
  for (const Column& column : report.comparison.columns) {
    const auto titled = static_cast<std::size_t>(ranges::find(all, column.variant) - all.begin());
    places.push_back(places.size() < lineup.variants.size() ? places.size() : titled);
  }
  return places;
}

}  // namespace paralox::lab
