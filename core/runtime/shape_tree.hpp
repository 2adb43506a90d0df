#pragma once

#include "paralox/core/heap/names.hpp"
#include "paralox/core/runtime/shape.hpp"

// Shapes form a tree. Each is derived from another by one step, such as a new slot, and the same step from
// the same shape always leads to the same one. So objects that were built alike share a shape, and one
// comparison of numbers tells a cache that its answer still holds.
namespace paralox {

inline SlotAddress Shape::addressOf(std::uint32_t index) const {
  if (count <= capacity || index + 1 < capacity) return {index};
  return {capacity - 1, index + 1 - capacity};
}

inline Shape& shapeOf(const Heap& heap, Value value) {
  return static_cast<Shape&>(heap.shape(shapeIdOf(value)));
}

/// A new shape that is like `model`, and that nothing else leads to.
Shape& copyShape(Heap& heap, const Shape& model);

Shape* findSuccessor(const Shape& from, Shape::Edge edge);
Shape& addSuccessor(Heap& heap, Shape& from, Shape::Edge edge);

/// The one shape reached from `from` by `edge`. `setUp` makes it differ, the first time.
template <class SetUp>
Shape& deriveShape(Heap& heap, Shape& from, Shape::Edge edge, SetUp setUp) {
  if (Shape* known = findSuccessor(from, edge)) return *known;
  Shape& shape = addSuccessor(heap, from, edge);
  setUp(shape);
  return shape;
}

Shape& withSlot(Heap& heap, Shape& from, SlotInfo slot);

}  // namespace paralox
