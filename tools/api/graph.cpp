#include "paralox/tools/api/graph.hpp"

#include <range/v3/algorithm/none_of.hpp>

#include "paralox/tools/lab/graph/diagram.hpp"

namespace paralox::api {

Graph graph(GraphRequest request) {
  std::vector<lab::Scene> scenes;
  scenes.reserve(request.variants.size());
  for (const Variant& variant : request.variants)
    scenes.push_back(
        lab::captureScene(variant, request.source, request.options, request.limits, request.input));

  const auto compiled = [](const lab::Scene& scene) { return scene.run.outcome.diagnostics.empty(); };
  if (ranges::none_of(scenes, compiled)) return {.refusal = scenes.front().run.outcome};
  Graph result{.dot = lab::renderDot(scenes)};
  for (const lab::Scene& scene : scenes) {
    if (scene.problem)
      result.problems.push_back(scene.run.variant + ", " + scene.moment + ": " + *scene.problem);
  }
  return result;
}

}  // namespace paralox::api
