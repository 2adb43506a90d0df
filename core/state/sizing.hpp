#pragma once

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/runtime/hierarchy.hpp"

// How many slots to leave room for in a new object. A wrong guess costs time or space, never a result.
namespace paralox {

std::uint32_t roomFor(const Heap& heap, const SiteInfo& site, Lineage& lineage);

/// An object has outgrown its cell, to take this shape. Later ones of its lineage may get more room.
void noteOutgrown(const Shape& shape);

}  // namespace paralox
