#include "paralox/core/runtime/shape_tree.hpp"

#include "paralox/core/heap/tracer.hpp"
#include "paralox/core/runtime/hierarchy.hpp"

namespace paralox {
namespace {

constexpr std::uint32_t kShortTable = 16;
constexpr std::size_t kBytesPerSlot = 48;

}  // namespace

void SlotTable::index(std::uint32_t slot) {
  const auto [newest, isNew] = newest_->try_emplace(slots_[slot].name, slot);
  previous_.push_back(isNew ? kNone : std::exchange(newest.value(), slot));
}

void SlotTable::add(SlotInfo slot) {
  slots_.push_back(slot);
  if (size() <= kShortTable) return;
  if (!newest_) newest_ = std::make_unique<decltype(newest_)::element_type>();
  while (previous_.size() < size()) index(static_cast<std::uint32_t>(previous_.size()));
}

void SlotTable::truncate(std::uint32_t count) {
  if (count == size()) return;
  std::vector<SlotInfo> kept(slots_.begin(), slots_.begin() + count);
  *this = {};
  for (const SlotInfo slot : kept) add(slot);
}

std::uint32_t SlotTable::findBefore(const Name& name, std::uint32_t end) const {
  if (previous_.empty()) {
    while (end-- > 0) {
      if (slots_[end].name == &name) return end;
    }
    return kNone;
  }
  if (end < size() && slots_[end].name == &name) return previous_[end];
  const auto newest = newest_->find(&name);
  std::uint32_t slot = newest != newest_->end() ? newest->second : kNone;
  while (slot != kNone && slot >= end) slot = previous_[slot];
  return slot;
}

std::optional<std::uint32_t> Shape::findField(const Name& field) const {
  for (std::uint32_t at = count; at > 0 && (at = table->findBefore(field, at)) != SlotTable::kNone;) {
    if (slot(at).method == nullptr) return at;
  }
  return std::nullopt;
}

boost::container::small_vector<std::uint32_t, 2> Shape::findMethods(const Name& method) const {
  boost::container::small_vector<std::uint32_t, 2> found;
  for (std::uint32_t at = count; at > 0 && (at = table->findBefore(method, at)) != SlotTable::kNone;) {
    if (slot(at).method != nullptr) found.push_back(at);
  }
  return found;
}

void Shape::trace(Tracer& tracer) {
  if (!tracer.isMajor()) return;
  tracer.visit(origin);
  tracer.visit(lineage);
  tracer.visit(type);
  tracer.visit(name);
  tracer.visit(result);
  for (Type* annotation : annotations) tracer.visit(annotation);
  for (; table && table->tracedCount < count; ++table->tracedCount) {
    tracer.visit(slot(table->tracedCount).name);
    tracer.visit(slot(table->tracedCount).method);
  }
}

void Shape::prune() {
  if (table && table->tracedCount > 0) table->truncate(std::exchange(table->tracedCount, 0));
  if (successor != nullptr && !successor->marked) successor = nullptr;
  if (successors) eraseIf(*successors, [](const auto& entry) { return !entry.second->marked; });
}

Shape& copyShape(Heap& heap, const Shape& model) {
  auto& shape = heap.make<Shape>();
  shape.id = heap.addShape(shape);
  shape.kind = model.kind;
  shape.isSingleton = model.isSingleton;
  shape.count = model.count;
  shape.capacity = model.capacity;
  shape.table = model.table;
  shape.lineage = model.lineage;
  shape.type = model.type;
  shape.name = model.name;
  shape.code = model.code;
  shape.function = model.function;
  shape.annotations = model.annotations;
  shape.result = model.result;
  return shape;
}

Shape* findSuccessor(const Shape& from, Shape::Edge edge) {
  if (from.successor != nullptr && from.successor->edge == edge) return from.successor;
  if (!from.successors) return nullptr;
  const auto found = from.successors->find(edge);
  return found != from.successors->end() ? found->second : nullptr;
}

Shape& addSuccessor(Heap& heap, Shape& from, Shape::Edge edge) {
  Shape& shape = copyShape(heap, from);
  // A singleton shape has only one value, so no other will take this step, and it need not be recorded.
  if (from.isSingleton) return shape;
  shape.origin = &from;
  shape.edge = edge;
  if (from.successor == nullptr) {
    from.successor = &shape;
  } else {
    if (!from.successors) from.successors = std::make_unique<decltype(from.successors)::element_type>();
    from.successors->emplace(edge, &shape);
  }
  return shape;
}

Shape& withSlot(Heap& heap, Shape& from, SlotInfo slot) {
  return deriveShape(heap, from, {slot.name, slot.method}, [&](Shape& shape) {
    if (from.count == 0 || from.table->size() != from.count) {
      shape.table = std::make_shared<SlotTable>();
      for (std::uint32_t i = 0; i < from.count; ++i) shape.table->add(from.slot(i));
      heap.weigh(shape, from.count * kBytesPerSlot);
    }
    shape.table->add(slot);
    ++shape.count;
  });
}

}  // namespace paralox
