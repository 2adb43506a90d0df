// Allocation and shapes. A new cell starts out virtual: its words are just nodes, and it is allocated only
// if it escapes to where other code could see it. This is partial escape analysis.

#include <algorithm>
#include <bit>

#include "paralox/core/native/ir/builder.hpp"

namespace paralox::native {
namespace {

Alias aliasOfWord(Kind kind, std::uint32_t word) {
  if (kind == Kind::Object) return fieldAlias(word);
  return kind == Kind::Box ? kBoxes : kCaptures;
}

Fact shapeFact(Node* value, Node* shape = nullptr) { return {Ir::Guard, kShapes, value, nullptr, -1, shape}; }

}  // namespace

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
  if (validity == nullptr || !dependencies.mayWatchShapes) return std::nullopt;
  dependencies.validities.push_back(validity);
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

}  // namespace paralox::native
