#pragma once

#include <string>
#include <vector>

#include "paralox/tools/lab/graph/scene.hpp"

namespace paralox::lab {

/// One graph in Graphviz's DOT language, with a panel for each scene, side by side.
std::string renderDot(const std::vector<Scene>& scenes);

}  // namespace paralox::lab
