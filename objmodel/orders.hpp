#pragma once

#include <optional>
#include <span>

#include "paralox/core/runtime/hierarchy.hpp"

// Ways to merge the orders of several parents. Each order is a parent followed by its ancestors.
namespace paralox {

/// Keeps every type before its ancestors, and parents as they were listed. Nothing if that is impossible.
std::optional<Types> mergeByC3(std::span<const Types> orders);

/// All of the first parent's order, then what the second adds, and so on.
Types mergeDepthFirst(std::span<const Types> orders);

}  // namespace paralox
