// Registers, cells and shapes: what is in them, and how long that stays known.

#include <algorithm>
#include <bit>

#include "paralox/core/native/ir/builder.hpp"

namespace paralox::native {
namespace {

constexpr std::int64_t offsetOfWord(std::uint32_t word) {
  return sizeof(Cell) + std::int64_t{word} * sizeof(Value);
}

Alias aliasOfWord(Kind kind, std::uint32_t word) {
  if (kind == Kind::Object) return fieldAlias(word);
  return kind == Kind::Box ? kBoxes : kCaptures;
}

Fact shapeFact(Node* value, Node* shape = nullptr) { return {Ir::Guard, kShapes, value, nullptr, -1, shape}; }

}  // namespace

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
  const bool mayBeYoung = (sortsOf(value) & kCell & allBut(kCharacter)) != 0 &&
                          !(value->isConstant() && (value->value().as()->flags & Cell::kOld) != 0);
  if (owner != nullptr && mayBeYoung &&
      recall({Ir::Allocate, kTimeless, escape(owner), nullptr, 0, nullptr}) == nullptr) {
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

// Allocation

VirtualCell* Builder::virtualCell(const Node* value) {
  if (value->op != Ir::Virtual) return nullptr;
  const auto found = std::find_if(at.cells.begin(), at.cells.end(),
                                  [&](const VirtualCell& cell) { return cell.node == value; });
  if (found == at.cells.end()) throw InternalError("A virtual cell was lost.");
  return found->real == nullptr ? &*found : nullptr;
}

Node* Builder::newCell(ShapeId shape, Kind kind, std::size_t bodyWords) {
  Node* node = emit({.op = Ir::Virtual, .rep = Rep::Tagged, .sorts = native::sortsOf(kind)});
  at.cells.push_back({node, shape, kind, decltype(VirtualCell::words)(bodyWords)});
  return node;
}

Node* Builder::allocate(ShapeId shape, Kind kind, std::size_t bodyWords) {
  const auto header =
      std::bit_cast<std::int64_t>(Cell{shape, kind, 0, static_cast<std::uint16_t>(bodyWords + 1)});
  Node* cell = emit({.op = Ir::Allocate, .rep = Rep::Tagged, .sorts = native::sortsOf(kind), .imm = header});
  remember({Ir::Allocate, kTimeless, cell, nullptr, 0, cell});
  if (kind != Kind::List && kind != Kind::Array && kind != Kind::Box)
    remember(shapeFact(cell, integer(shape)));
  return cell;
}

Node* Builder::escape(Node* value) {
  if (value->op != Ir::Virtual) return value;
  // Those that it holds come first, and it may hold itself.
  std::vector<Node*> pending{value};
  std::vector<Node*> allocated;
  while (!pending.empty()) {
    Node* next = pending.back();
    pending.pop_back();
    VirtualCell* cell = virtualCell(next);
    if (cell == nullptr) continue;
    cell->real = allocate(cell->shape, cell->kind, cell->words.size());
    allocated.push_back(next);
    std::copy_if(cell->words.begin(), cell->words.end(), std::back_inserter(pending),
                 [](const Node* word) { return word != nullptr; });
    replace(next, cell->real);
  }
  for (const VirtualCell& cell : at.cells) {
    if (std::find(allocated.begin(), allocated.end(), cell.node) == allocated.end()) continue;
    for (std::uint32_t word = 0; word < cell.words.size(); ++word) {
      if (cell.words[word] != nullptr)
        initialize({cell.real, offsetOfWord(word), aliasOfWord(cell.kind, word)}, cell.words[word]);
    }
  }
  return current(value);
}

void Builder::escapeAll() {
  for (const SlotState& slot : at.slots) {
    if (slot.value != nullptr) escape(slot.value);
  }
}

// Shapes

/// The shape of a constant, if it can't change or the code can be told when it does.
std::optional<ShapeId> Builder::lastingShape(Value value) {
  const Shape& shape = paralox::shapeOf(machine.heap, value);
  if (shape.kind != Kind::Object && shape.kind != Kind::Class && shape.kind != Kind::Generic) return shape.id;
  // Preparing a lineage here would save the program steps, which must not depend on what is compiled.
  Lineage* children = shape.type != nullptr ? shape.type->children : nullptr;
  Validity* validity = children != nullptr && children->ready ? &children->validity : nullptr;
  if (shape.kind == Kind::Generic && shape.isSingleton) validity = &shape.name->validity;
  if (validity == nullptr || !reliance.mayWatchShapes) return std::nullopt;
  reliance.validities.push_back(validity);
  return shape.id;
}

std::optional<ShapeId> Builder::knownShape(Node* value) {
  value = current(value);
  if (const VirtualCell* cell = virtualCell(value)) return cell->shape;
  for (const Kind kind :
       {Kind::Number, Kind::Nil, Kind::Bool, Kind::String, Kind::List, Kind::Map, Kind::Word}) {
    if (is(value, native::sortsOf(kind))) return baseShape(kind);
  }
  if (const Node* shape = recall(shapeFact(value))) return static_cast<ShapeId>(shape->imm);
  return value->isConstant() && value->rep == Rep::Tagged ? lastingShape(value->value()) : std::nullopt;
}

Node* Builder::shapeOf(Node* value) {
  if (const auto known = knownShape(value)) return integer(*known);
  value = current(value);
  if (is(value, kCell))
    return load({value, offsetof(Cell, shape), kShapes, nullptr, sizeof(ShapeId)}, Rep::Int, kInt);
  Fact fact{Ir::ShapeOf, kShapes, value, nullptr, 0, nullptr};
  if (Node* known = recall(fact)) return known;
  fact.result = emit({.op = Ir::ShapeOf, .rep = Rep::Int, .sorts = kInt, .in = {value}});
  remember(fact);
  return fact.result;
}

Condition Builder::hasShape(Node* value, ShapeId shape) {
  const Sorts sorts = native::sortsOf(shapeWithId(shape).kind);
  if ((sortsOf(value) & sorts) == 0) return Condition::always(false);
  if (sorts == kNumber) return isNumber(value);
  Condition condition = compare(Test::Same, shapeOf(value), integer(shape));
  condition.subject = current(value);
  condition.ifHolds = sorts;
  if (isWithin(sorts, kOtherCell | kMethod)) {
    condition.shapeIfHolds = shape;
  } else {
    condition.ifFails = allBut(sorts);
  }
  return condition;
}

void Builder::requireShape(Node* value, ShapeId shape) {
  if (shapeWithId(shape).kind > Kind::Bool) require(isCell(value), Reason::Shape);
  require(hasShape(value, shape), Reason::Shape);
}

void Builder::changeShape(Node* object, ShapeId next) {
  if (VirtualCell* cell = virtualCell(object)) {
    cell->shape = next;
    return;
  }
  object = current(object);
  const std::optional<ShapeId> before = knownShape(object);
  std::erase_if(at.facts, [&](const Fact& fact) {
    return fact.alias == kShapes && (!before || !fact.result->isConstant() || fact.result->imm == *before);
  });
  emit({.op = Ir::Store,
        .width = sizeof(ShapeId),
        .imm = offsetof(Cell, shape),
        .in = {object, integer(next)}});
  remember(shapeFact(object, integer(next)));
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
