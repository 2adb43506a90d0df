#pragma once

#include <vector>

#include "paralox/core/vm/machine.hpp"

// Questions about the entries of an inline cache. A stub is a recipe, and as its keys the shapes that it is
// for.
namespace paralox::native {

using Shortcut = Recipe::Shortcut;
using Stubs = std::vector<Stub*>;

constexpr std::size_t kLargestTable = 4096;

Stubs liveStubs(const StubTable& table);
bool allAre(const Stubs& stubs, Shortcut shortcut);
/// Whether one piece of code can serve both.
bool doesTheSame(const Recipe& one, const Recipe& other);
/// Whether the method goes on to choose by its receiver's shape, so that each shape is worth its own copy.
bool dispatchesOnThis(const Machine& machine, const Recipe& recipe);

/// The shapes that the stubs have for one key: in order, and each once.
std::vector<ShapeId> shapesAt(const Stubs& stubs, std::size_t key);
/// How many numbers there are from the first of those shapes to the last.
std::size_t spanOf(const std::vector<ShapeId>& shapes);
bool fitsInTable(const Stubs& stubs, const std::vector<std::size_t>& keys);
/// If so, a field's place or a number can be read from a table, with no branch to mispredict.
bool differOnlyInValue(const Stubs& stubs);

}  // namespace paralox::native
