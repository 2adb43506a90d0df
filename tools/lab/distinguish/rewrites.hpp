#pragma once

#include <span>

#include "paralox/tools/lab/generate/tree.hpp"

// The edits that the shrinker tries, other than deleting. It runs the program after each, so an edit needs
// no proof that it is right, and can be a few lines long.
namespace paralox::lab::synthesis {

/// Proposes nodes to take the place of one node of a program. They need not mean the same, or even run.
using Rewrite = Nodes (*)(const Node& node, const Node& program);

/// Those that tend to save most come first.
std::span<const Rewrite> rewrites();

}  // namespace paralox::lab::synthesis
