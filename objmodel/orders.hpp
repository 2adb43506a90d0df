#pragma once

#include <optional>
#include <span>

#include "paralox/core/runtime/type.hpp"

// With one parent, a look-up simply goes up the chain. With several, their chains must first be merged into
// one list, which Python calls the method resolution order. For the diamond `D < B, C`, where both descend
// from A, C3 gives B, C, A, so that C can override A. Depth first gives B, A, C. Each order that is passed in
// is a parent followed by its ancestors.
namespace paralox {

/// Keeps every type before its ancestors, and parents as they were listed. Nothing if that is impossible.
std::optional<Types> mergeByC3(std::span<const Types> orders);

/// All of the first parent's order, then what the second adds, and so on.
Types mergeDepthFirst(std::span<const Types> orders);

/// CLOS's class precedence list. It keeps each class before its parents, and those as listed, but nothing
/// else of the parents' own orders. Nothing if that is impossible.
std::optional<Types> mergeAsClos(std::span<const Types> orders);

/// Ruby's. The first parent is the superclass, and each other one is a module that is put in front of the
/// rest.
Types mergeAsMixins(std::span<const Types> orders);

}  // namespace paralox
