#pragma once

#include <string>
#include <string_view>

namespace paralox::cli {

/// Has Graphviz's `dot`, from the `PATH`, lay a graph out as SVG. Throws `CommandError`.
std::string layOutAsSvg(std::string_view graph);

}  // namespace paralox::cli
