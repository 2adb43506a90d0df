#include "paralox/tools/lab/survey/report.hpp"

namespace paralox::lab {

Report investigate(const Catalog& catalog, const std::vector<Variant>& variants, std::string path,
                   const Experiment& experiment, const BlameOptions& options) {
  std::vector<Transcript> runs = recordAll(variants, experiment.source, experiment.limits, experiment.input);
  std::vector<Blame> blames = blameAll(catalog, variants, runs, experiment, options);
  return {std::move(path), SourceText(experiment.source), sideBySide(std::move(runs)), std::move(blames)};
}

}  // namespace paralox::lab
