#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/graph/scene.hpp"

// `paralox graph`: the objects of one program under several variants, side by side.
namespace paralox::api {

struct GraphRequest {
  std::vector<Variant> variants;  ///< At least one.
  std::string_view source;
  lab::SharedInput input;
  lab::SceneOptions options = {};
  lab::Limits limits = lab::kWatchedLimits;
};

struct Graph {
  /// The errors, if the program compiles under no variant. There is then nothing to draw.
  std::optional<Outcome> refusal = {};
  std::string dot = {};  ///< In Graphviz's language.
  std::vector<std::string> problems =
      {};  ///< A sentence for each run that did not get to the place asked for.
};

Graph graph(GraphRequest request);

}  // namespace paralox::api
