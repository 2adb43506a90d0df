#include "paralox/core/runtime/objects.hpp"

#include <algorithm>

#include "paralox/core/host/errors.hpp"
#include "paralox/core/runtime/lists.hpp"

namespace paralox {
namespace {

/// The shared shape with the slots of `model` and these parents.
Shape& sharedShape(Heap& heap, Hierarchy& hierarchy, const Shape& model, Lineage& lineage) {
  Shape* shape = &emptyShape(heap, hierarchy, model.kind, lineage, model.capacity);
  for (std::uint32_t i = 0; i < model.count; ++i) shape = &withSlot(heap, *shape, model.slot(i));
  return *shape;
}

/// Goes by the parent links, since a descendant's order may be inconsistent.
bool descendsFrom(const Types& parents, const Type& ancestor) {
  Types pending = parents;
  std::unordered_set<const Type*> seen;
  while (!pending.empty()) {
    const Type* type = pending.back();
    pending.pop_back();
    if (type == &ancestor) return true;
    if (!seen.insert(type).second) continue;
    pending.insert(pending.end(), type->lineage->parents.begin(), type->lineage->parents.end());
  }
  return false;
}

}  // namespace

Shape& emptyShape(Heap& heap, Hierarchy& hierarchy, Kind kind, Lineage& lineage, std::uint32_t capacity) {
  if (lineage.emptyShape == nullptr) {
    lineage.emptyShape = &copyShape(heap, hierarchy.base(Kind::Object));
    lineage.emptyShape->lineage = &lineage;
  }
  capacity = std::clamp(capacity, 1U, kMaxInlineSlots);
  const Shape::Edge edge{&hierarchy.base(kind), Value::fromBits(capacity).asRaw<void>()};
  return deriveShape(heap, *lineage.emptyShape, edge, [&](Shape& shape) {
    shape.kind = kind;
    shape.capacity = capacity;
  });
}

Cell* newObject(Heap& heap, const Shape& shape) {
  Cell* object = heap.allocate(shape.id, shape.kind, 1 + shape.capacity);
  if (shape.count > shape.capacity) {
    object->body()[shape.capacity - 1] = Value(newArray(heap, shape.count + 1 - shape.capacity));
  }
  return object;
}

void appendSlot(Heap& heap, Cell* object, const Shape& next, Value value) {
  const SlotAddress address = next.addressOf(next.count - 1);
  if (!address.isInline()) {
    Value& last = object->body()[address.word];
    const bool spillsFirst = address.spill == 1;
    if (spillsFirst || address.spill == last.as<Array>()->capacity) {
      Array* larger = newArray(heap, std::size_t{2} * address.spill + 2);
      std::copy_n(spillsFirst ? &last : last.as<Array>()->items(), address.spill, larger->items());
      heap.store(object, last, Value(larger));
    }
  }
  heap.store(address.owner(object), address.in(object), value);
  object->shape = next.id;
}

Cell* cloneObject(Heap& heap, Hierarchy& hierarchy, Cell* object,
                  const std::function<bool(std::uint32_t)>& keeps) {
  const Shape& original = shapeOf(heap, Value(object));
  boost::container::small_vector<std::uint32_t, 16> kept;
  for (std::uint32_t i = 0; i < original.count; ++i) {
    if (keeps(i)) kept.push_back(i);
  }
  const Shape* shape = &original;
  if (original.isSingleton || kept.size() < original.count) {
    Shape* built = &emptyShape(heap, hierarchy, original.kind, *original.lineage, original.capacity);
    for (const std::uint32_t i : kept) built = &withSlot(heap, *built, original.slot(i));
    shape = built;
  }
  Cell* copy = newObject(heap, *shape);
  for (std::uint32_t i = 0; i < shape->count; ++i)
    shape->addressOf(i).in(copy) = original.addressOf(kept[i]).in(object);
  return copy;
}

Value newBound(Heap& heap, Value receiver, Value target) {
  return bindMethod(receiver, target, [&](Kind kind, const auto& body) {
    Cell* cell = heap.allocate<Cell>(kind, 1 + body.size());
    std::copy(body.begin(), body.end(), cell->body());
    return Value(cell);
  });
}

void relabel(Heap& heap, Hierarchy& hierarchy, Cell* object, Name& label) {
  const Shape& shape = shapeOf(heap, Value(object));
  if (shape.kind != Kind::Object || shape.type != nullptr)
    throw RuntimeError("Only an instance can have a label.");
  // No slot holds a method of an object's shape, so no other edge is like this one.
  const Shape::Edge edge{&label, &hierarchy.base(Kind::Object)};
  Shape& plain = sharedShape(heap, hierarchy, shape, *shape.lineage);
  object->shape = deriveShape(heap, plain, edge, [&](Shape& made) { made.name = &label; }).id;
}

void reparent(Heap& heap, Hierarchy& hierarchy, Cell* object, const Types& parents) {
  const Shape& shape = shapeOf(heap, Value(object));
  if (shape.type != nullptr && descendsFrom(parents, *shape.type)) {
    throw RuntimeError("An object can't be its own ancestor.");
  }
  Lineage& lineage = hierarchy.require(hierarchy.lineageOf(parents));
  if (shape.type == nullptr) {
    object->shape = sharedShape(heap, hierarchy, shape, lineage).id;
    return;
  }
  Shape& own = copyShape(heap, shape);
  if (object->kind != Kind::Class) own.lineage = &lineage;
  object->shape = own.id;
  shape.type->lineage = &lineage;
  Hierarchy::changed(*shape.type);
}

}  // namespace paralox
