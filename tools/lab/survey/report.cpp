#include "paralox/tools/lab/survey/report.hpp"

namespace paralox::lab {

Report investigate(const Catalog& catalog, const std::vector<Variant>& variants, std::string path,
                   const Experiment& experiment, const BlameOptions& options, const RealOptions& real) {
  std::vector<Transcript> runs = recordAll(variants, experiment.source, experiment.limits, experiment.input);
  std::vector<Blame> blames = blameAll(catalog, variants, runs, experiment, options);
  std::vector<Translated> translations;
  if (real.showCode || real.run)
    translations = translateFor(variants, experiment.source, experiment.input.fetched(), real.run);
  Comparison comparison = withRealColumns(std::move(runs), translations);
  return {std::move(path), SourceText(experiment.source), std::move(comparison), std::move(blames),
          std::move(translations)};
}

}  // namespace paralox::lab
