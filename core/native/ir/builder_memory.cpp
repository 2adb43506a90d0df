// The interpreter's registers, and loads and stores. A register is stored only when something may look at the
// frame, and a load is repeated only after a store that may have changed its place.

#include <algorithm>

#include "paralox/core/native/ir/builder.hpp"

namespace paralox::native {

Node* Builder::read(std::uint32_t slot) {
  SlotState& state = at.slots[slot];
  if (state.value != nullptr) return state.value;
  const Rep rep = isWithin(state.sorts, kNumber) ? Rep::Double : Rep::Tagged;
  return state.value = emit({.op = Ir::LoadSlot, .rep = rep, .sorts = state.sorts, .imm = slot});
}

void Builder::flush() {
  for (std::uint32_t slot = 0; slot < at.slots.size(); ++slot) {
    if (!at.slots[slot].isDirty) continue;
    emit({.op = Ir::StoreSlot, .imm = slot, .in = {storable(at.slots[slot].value)}});
    at.slots[slot].isDirty = false;
  }
}

void Builder::forgetAfterCall() {
  for (SlotState& slot : at.slots) {
    if (slot.value != nullptr && slot.value->isInBlock()) slot = {nullptr, false, sortsOf(slot.value)};
  }
  at.cells.clear();
  at.facts.clear();
  at.narrowed.clear();
  at.lastCall = ++callCount_;
}

void Builder::forget(Aliases aliases) {
  std::erase_if(at.facts, [&](const Fact& fact) { return (only(fact.alias) & aliases) != 0; });
}

Node* Builder::load(Place place, Rep rep, Sorts sorts) {
  place.base = escape(place.base);
  Fact fact{Ir::Load, place.alias, place.base, place.index, place.offset, nullptr, place.width};
  if (Node* known = recall(fact)) return known;
  Node node{.op = Ir::Load,
            .rep = rep,
            .width = place.width,
            .sorts = sorts,
            .imm = place.offset,
            .in = {place.base}};
  if (place.index != nullptr) node.in.push_back(place.index);
  fact.result = emit(std::move(node));
  remember(fact);
  return fact.result;
}

void Builder::initialize(const Place& place, Node* value) {
  const bool isValue = place.width == sizeof(Value);
  Node node{.op = Ir::Store,
            .width = place.width,
            .imm = place.offset,
            .in = {place.base, isValue ? storable(value) : value}};
  if (place.index != nullptr) node.in.push_back(place.index);
  emit(std::move(node));
  remember({Ir::Load, place.alias, place.base, place.index, place.offset, current(value), place.width});
}

void Builder::store(Place place, Node* value, Node* owner) {
  value = escape(value);
  place.base = escape(place.base);
  const bool mayBeYoung = owner != nullptr && (sortsOf(value) & kCell & allBut(kCharacter)) != 0 &&
                          !(value->isConstant() && (value->value().as()->flags & Cell::kOld) != 0);
  if (mayBeYoung && recall({Ir::Allocate, kTimeless, escape(owner), nullptr, 0, nullptr}) == nullptr) {
    Node barrier{.op = Ir::Barrier, .imm = place.offset, .in = {place.base, value, escape(owner)}};
    if (place.index != nullptr) barrier.in.push_back(place.index);
    emit(std::move(barrier));
  }
  const bool isField = place.alias >= kFirstField && place.alias < kFirstGlobal;
  const ShapeId shape = isField ? knownShape(place.base).value_or(0) : 0;
  const auto mayOverlap = [&](const Fact& fact) {
    if (fact.alias != place.alias) return false;
    if (place.alias >= kFirstGlobal) return fact.a == place.base;
    if (fact.b == nullptr && place.index == nullptr && fact.imm != place.offset) return false;
    return shape == 0 || knownShape(fact.a).value_or(shape) == shape;
  };
  // Marked first, since the test itself looks at the facts.
  for (std::size_t i = 0; i < at.facts.size(); ++i) {
    if (mayOverlap(at.facts[i])) at.facts[i].alias = kVolatile;
  }
  forget(only(kVolatile));
  initialize(place, value);
}

Node* Builder::loadWord(Node* cell, std::uint32_t word, Alias alias, Sorts sorts) {
  const VirtualCell* planned = virtualCell(cell);
  if (planned != nullptr && word < planned->words.size() && planned->words[word] != nullptr)
    return planned->words[word];
  return load({cell, offsetOfWord(word), alias}, Rep::Tagged, sorts);
}

void Builder::storeWord(Node* cell, std::uint32_t word, Alias alias, Node* value) {
  value = current(value);
  VirtualCell* planned = virtualCell(cell);
  if (planned != nullptr && word < planned->words.size()) {
    planned->words[word] = value;
  } else {
    store({cell, offsetOfWord(word), alias}, value, cell);
  }
}

Node* Builder::callHelper(HelperFunction helper, const std::vector<Node*>& arguments, Sorts result,
                          Aliases changes) {
  Node node{
      .op = Ir::Helper, .rep = Rep::Tagged, .sorts = result, .imm = reinterpret_cast<std::intptr_t>(helper)};
  for (Node* argument : arguments) node.in.push_back(storable(argument));
  node.exit = exitFor(Reason::Helper);
  forget(changes);
  return emit(std::move(node));
}

}  // namespace paralox::native
