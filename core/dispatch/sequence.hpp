#pragma once

#include <span>

#include "paralox/core/model/query_context.hpp"

// A plan can ask for several calls, such as the initializers of an object's fields and then `init`. The
// caches and the compiler know only how to make one. So the engine writes a small hidden method that makes
// them all, and the recipe calls that. Its code depends only on the form of the sequence. The functions are
// its captures.
namespace paralox {

/// The method for these steps.
Value methodFor(const QueryContext& context, const Sequence& sequence, std::span<const Value> steps);

}  // namespace paralox
