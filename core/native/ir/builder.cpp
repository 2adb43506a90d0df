// Nodes, conversions and conditions. Common subexpressions are found by looking through the facts of the
// current path, and each test that is passed adds to those facts.

#include "paralox/core/native/ir/builder.hpp"

#include <algorithm>

namespace paralox::native {
namespace {

/// Each look at the facts reads them all.
constexpr std::size_t kMostFacts = 80;

bool holds(Test test, const Node& a, const Node& b) {
  if (a.rep == Rep::Double) {
    const double left = a.value().number();
    const double right = b.value().number();
    return test == Test::Less ? left < right : test == Test::LessEqual ? left <= right : left == right;
  }
  switch (test) {
    case Test::Below: return a.bits() < b.bits();
    case Test::Less: return a.imm < b.imm;
    case Test::LessEqual: return a.imm <= b.imm;
    case Test::HasBits: return (a.bits() & b.bits()) != 0;
    default: return a.imm == b.imm;
  }
}

}  // namespace

Node* Builder::literal(Ir op, Rep rep, std::int64_t imm, Sorts sorts) {
  Node*& node = literals_[{imm, op == Ir::Constant ? static_cast<int>(rep) : -1}];
  if (node == nullptr)
    node = &graph_.nodes.emplace_back(Node{.op = op, .rep = rep, .sorts = sorts, .imm = imm});
  return node;
}

Node* Builder::constant(Value value) {
  const Sorts sort = sortOf(value);
  if (sort == kInt) return integer(static_cast<std::int64_t>(value.number()));
  return literal(Ir::Constant, sort == kFloat ? Rep::Double : Rep::Tagged,
                 static_cast<std::int64_t>(value.bits()), sort);
}

Node* Builder::emit(Node node) {
  Node* added = &graph_.nodes.emplace_back(std::move(node));
  if (isAlive() && added->isInBlock()) at.block->nodes.push_back(added);
  return added;
}

void Builder::remember(const Fact& fact) {
  if (fact.alias == kVolatile) return;
  if (at.facts.size() == kMostFacts) at.facts.erase(at.facts.begin(), at.facts.begin() + kMostFacts / 4);
  at.facts.push_back(fact);
}

Node* Builder::compute(Ir op, Rep rep, Node* a, Node* b, std::int64_t imm, Sorts sorts) {
  Fact fact{op, kTimeless, a, b, imm, nullptr};
  if (Node* known = recall(fact)) return known;
  Node node{.op = op, .rep = rep, .sorts = sorts, .imm = imm, .in = {a}};
  if (b != nullptr) node.in.push_back(b);
  if (op >= Ir::IntAdd) node.exit = exitFor(Reason::Overflow);
  fact.result = emit(std::move(node));
  remember(fact);
  return fact.result;
}

// Sorts

void Builder::narrow(Node* value, Sorts sorts) {
  const Sorts before = sortsOf(value);
  if (value->rep != Rep::Tagged || !value->isInBlock() || isWithin(before, sorts)) return;
  std::erase_if(at.narrowed, [&](const auto& entry) { return entry.first == value; });
  if (at.narrowed.size() == kMostFacts) at.narrowed.erase(at.narrowed.begin());
  at.narrowed.emplace_back(value, before & sorts);
  replace(value, current(value));
}

Node* Builder::current(Node* value) {
  if (value->op == Ir::Virtual) {
    const auto cell = std::find_if(at.cells.begin(), at.cells.end(),
                                   [&](const VirtualCell& each) { return each.node == value; });
    return cell != at.cells.end() && cell->real != nullptr ? cell->real : value;
  }
  if (value->rep != Rep::Tagged || value->isConstant()) return value;
  const Sorts sorts = sortsOf(value);
  if (sorts == kNil) return constant(Value::nil());
  if (sorts == kTrue || sorts == kFalse) return constant(Value::boolean(sorts == kTrue));
  return sorts != 0 && isWithin(sorts, kNumber) ? toDouble(value) : value;
}

void Builder::replace(const Node* old, Node* better) {
  if (old == better) return;
  for (SlotState& slot : at.slots) {
    if (slot.value == old) slot.value = better;
  }
  if (old->op != Ir::Virtual) return;
  for (VirtualCell& cell : at.cells)
    std::replace(cell.words.begin(), cell.words.end(), const_cast<Node*>(old), better);
}

// Conversions

Node* Builder::tagged(Node* value) {
  if (value->rep == Rep::Tagged || value->rep == Rep::Raw) return escape(value);
  if (value->isConstant())
    return literal(Ir::Constant, Rep::Tagged, static_cast<std::int64_t>(value->value().bits()), value->sorts);
  return compute(Ir::BitsOf, Rep::Tagged, toDouble(value), nullptr, 0, value->sorts);
}

Node* Builder::toDouble(Node* value) {
  if (value->rep == Rep::Double) return value;
  if (value->op == Ir::BitsOf) return value->in[0];
  if (value->isConstant())
    return literal(Ir::Constant, Rep::Double, static_cast<std::int64_t>(value->value().bits()), value->sorts);
  if (value->rep != Rep::Tagged)
    return compute(Ir::IntToDouble, Rep::Double, value, nullptr, 0, value->rep == Rep::Int ? kInt : kNumber);
  const Sorts sorts = sortsOf(value) == kInt ? kInt : kNumber;
  return compute(Ir::DoubleOf, Rep::Double, escape(value), nullptr, 0, sorts);
}

Node* Builder::toInt(Node* value) {
  if (value->rep == Rep::Int) return value;
  if (value->op == Ir::IntToDouble && value->in[0]->rep == Rep::Int) return value->in[0];
  if (value->isConstant() && value->sorts == kInt) return constant(value->value());
  return compute(Ir::Truncate, Rep::Int, toDouble(value), nullptr, sizeof(std::int32_t), kInt);
}

Node* Builder::requireNumber(Node* value) {
  require(isNumber(value), Reason::Type);
  return value->rep == Rep::Int || (value->op == Ir::IntToDouble && value->sorts == kInt) ? toInt(value)
                                                                                          : toDouble(value);
}

Node* Builder::requireWhole(Node* value, Rep rep, bool isExact) {
  if (is(value, kInt)) return toInt(value);
  Node* number = toDouble(value);
  Node* whole = rep == Rep::Int ? toInt(number)
                                : compute(Ir::Truncate, Rep::Raw, number, nullptr, sizeof(std::int64_t));
  Node* back = toDouble(whole);
  require(isExact ? compare(Test::Same, tagged(back), tagged(number)) : compare(Test::Equal, back, number),
          Reason::Range);
  narrow(value, kNumber);
  return whole;
}

// Conditions

Condition Builder::compare(Test test, Node* a, Node* b) {
  if (a->isConstant() && b->isConstant()) return Condition::always(holds(test, *a, *b));
  if (a == b && test == Test::Same) return Condition::always(true);
  if (a->isConstant() && test == Test::Same) std::swap(a, b);
  if (const Node* known = recall({Ir::Guard, kTimeless, a, b, static_cast<std::int64_t>(test), nullptr}))
    return Condition::always(known->imm != 0);
  return {test, a, b};
}

Condition Builder::sortTest(Node* value, Sorts sorts, bool isAbove, std::uint64_t bound) {
  if (is(value, sorts) || is(value, allBut(sorts))) return Condition::always(is(value, sorts));
  const Sorts below = isAbove ? allBut(sorts) : sorts;
  return {Test::Below, value, raw(bound), isAbove, std::nullopt, value, below, allBut(below)};
}

Condition Builder::isTruthy(Node* value) {
  constexpr Sorts kFalsey = kNil | kFalse;
  if (is(value, kFalsey) || is(value, allBut(kFalsey))) return Condition::always(!is(value, kFalsey));
  if (value->op == Ir::Test) {
    Condition condition{value->test, value->in[0], value->in.size() > 1 ? value->in[1] : nullptr,
                        value->negated};
    condition.subject = value;
    condition.ifHolds = value->negated ? kFalse : kTrue;
    condition.ifFails = allBut(condition.ifHolds);
    return condition;
  }
  if ((sortsOf(value) & kFalsey) != kFalsey)
    return !isSame(value, constant((sortsOf(value) & kNil) != 0 ? Value::nil() : Value::boolean(false)));
  return {Test::Truthy, value, nullptr, false, std::nullopt, value, allBut(kFalsey), kFalsey};
}

Condition Builder::isSame(Node* a, Node* b) {
  a = current(a);
  b = current(b);
  if (a->op == Ir::Virtual || b->op == Ir::Virtual) return Condition::always(a == b);
  if ((sortsOf(a) & sortsOf(b)) == 0) return Condition::always(false);
  Condition condition = compare(Test::Same, tagged(a), tagged(b));
  if (condition.known || !condition.b->isConstant()) return condition;
  condition.subject = condition.a;
  condition.ifHolds = condition.b->sorts;
  if (isWithin(condition.ifHolds, kNil | kBool | kUnset)) condition.ifFails = allBut(condition.ifHolds);
  return condition;
}

Node* Builder::emitTest(Ir op, const Condition& condition) {
  Node node{.op = op, .test = condition.test, .negated = condition.negated, .in = {condition.a}};
  if (condition.b != nullptr) node.in.push_back(condition.b);
  return emit(std::move(node));
}

Node* Builder::truthOf(const Condition& condition) {
  if (condition.known) return constant(Value::boolean(*condition.known));
  Node* node = emitTest(Ir::Test, condition);
  node->rep = Rep::Tagged;
  node->sorts = kBool;
  return node;
}

void Builder::learn(const Condition& condition, bool truth) {
  if (condition.known) return;
  const bool testHolds = truth != condition.negated;
  if (testHolds && condition.shapeIfHolds != 0)
    remember({Ir::Guard, kShapes, condition.subject, nullptr, -1, integer(condition.shapeIfHolds)});
  if (condition.subject != nullptr)
    narrow(condition.subject, testHolds ? condition.ifHolds : condition.ifFails);
  const bool isToldBySorts = condition.subject == condition.a;
  if (!isToldBySorts && !(testHolds && condition.shapeIfHolds != 0))
    remember({Ir::Guard, kTimeless, condition.a, condition.b, static_cast<std::int64_t>(condition.test),
              integer(testHolds ? 1 : 0)});
}

}  // namespace paralox::native
