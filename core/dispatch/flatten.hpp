#pragma once

#include "paralox/core/dispatch/caches.hpp"

// Most of what runs on a new object only puts parameters and constants in its fields. Such work is made a
// part of the creation, with no frame. Each write is first tried on a scratch object, so the model has its
// say.
namespace paralox {

/// Moves as much as it can of a recipe's calls into its `copies`. If that is all, its action becomes `None`.
void flattenConstruction(Caches& caches, const Value* window, Recipe& recipe, Assumptions& assumptions);

struct InnerRecipe {
  std::optional<Recipe> recipe;  ///< Nothing if the model refuses, or its answer can't be kept.
  bool looksAtValue = false;
};
/// What a read, write or check in the callee would do with these operands. The caller's plan then relies on
/// that.
InnerRecipe askAbout(Caches& caches, const Insn& insn, Value receiver, Value value, Assumptions& assumptions);

}  // namespace paralox
