#pragma once

#include "paralox/core/runtime/hierarchy.hpp"

// Cells with slots: objects, classes and generic functions.
namespace paralox {

inline constexpr std::uint32_t kMaxInlineSlots = 250;

/// The shape of an object that has no slots yet, and room for `capacity`.
Shape& emptyShape(Heap& heap, Hierarchy& hierarchy, Kind kind, Lineage& lineage, std::uint32_t capacity);

/// An object with all the shape's slots, each 0 for now.
Cell* newObject(Heap& heap, const Shape& shape);

/// Gives the object the shape `next`, which has one more slot than its own, and `value` in that slot.
void appendSlot(Heap& heap, Cell* object, const Shape& next, Value value);

inline Value slotValue(const Heap& heap, Cell* object, std::uint32_t slot) {
  return shapeOf(heap, Value(object)).addressOf(slot).in(object);
}

/// With the slots for which `keeps` holds, given each one's index.
Cell* cloneObject(Heap& heap, Hierarchy& hierarchy, Cell* object,
                  const std::function<bool(std::uint32_t)>& keeps);

Value newBound(Heap& heap, Value receiver, Value target);

/// Refuses a cycle, or parents that have no consistent order, and then changes nothing.
void reparent(Heap& heap, Hierarchy& hierarchy, Cell* object, const Types& parents);

/// Gives an instance's shape a name, which means whatever the model wants it to.
void relabel(Heap& heap, Hierarchy& hierarchy, Cell* object, Name& label);

}  // namespace paralox
