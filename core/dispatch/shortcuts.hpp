#pragma once

#include "paralox/core/dispatch/caches.hpp"

namespace paralox {

/// Sets what a fast path may do in place of the whole recipe. It looks inside small functions, and may
/// add to the assumptions.
void findShortcut(Caches& caches, const Site& site, Value* window, Recipe& recipe, Assumptions& assumptions);

}  // namespace paralox
