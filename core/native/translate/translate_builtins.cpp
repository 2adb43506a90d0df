// Calls of built-ins: in line, through a helper, or by the interpreter. The built-in's own description says
// which of these are safe (code/builtin_description.hpp).

#include <bit>

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

Sorts resultSorts(Gives gives) {
  Sorts sorts = 0;
  for (Kinds rest = gives.kinds; rest != 0; rest &= rest - 1)
    sorts |= sortsOf(static_cast<Kind>(std::countr_zero(rest)));
  return gives.isInteger ? sorts & allBut(kFloat) : sorts;
}

/// If the node is an Int over a power of two, that power.
std::optional<int> halvingsIn(const Node& number) {
  if (number.op != Ir::Multiply || number.in[0]->op != Ir::IntToDouble ||
      number.in[0]->in[0]->rep != Rep::Int || !number.in[1]->isConstant())
    return std::nullopt;
  int exponent = 0;
  const bool isPower = std::frexp(number.in[1]->value().number(), &exponent) == 0.5;
  return isPower && exponent <= 0 && exponent > -30 ? std::optional(1 - exponent) : std::nullopt;
}

}  // namespace

void Translator::callBuiltIn(const Builtin& builtin, const std::vector<Node*>& arguments) {
  if (builtin.effects == Effects::Unknown || arguments.size() != builtin.required) return interpret();
  if (builtin.effects == Effects::MakesType) {
    // Only what is known to be a type already is sure to keep its shape.
    const paralox::Type* type =
        arguments[1]->isConstant() ? paralox::shapeOf(machine.heap, arguments[1]->value()).type : nullptr;
    if (type == nullptr) return interpret();
    const auto fits = builtin.intrinsic == Intrinsic::Isa ? isInstance(arguments[0], *type) : std::nullopt;
    if (fits) return give(truthOf(*fits));
  }
  // Virtual cells are allocated now, so that the code in line and the helper see the same nodes.
  std::vector<Node*> given{address(&builtin), raw(arguments.size())};
  for (Node* argument : arguments) given.push_back(escape(argument));
  const std::span<Node* const> values = std::span(given).subspan(2);
  const auto byHelper = [&] {
    // Nothing that is read from a map is remembered, so a change to one spoils nothing.
    const bool mayChangeList = builtin.effects == Effects::ChangesCollection && !is(values[0], kMap);
    give(callHelper(helpers::forBuiltIn(builtin.intrinsic), given, resultSorts(builtin.gives),
                    mayChangeList ? only(kListHeaders) | only(kItems) : 0));
  };
  // A full list is no wrong guess, so `push` always has the helper to fall back on.
  const bool isPush = builtin.intrinsic == Intrinsic::Push;
  if (isPush) requireShape(values[0], baseShape(Kind::List));
  const auto inLine = [&] {
    if (!inlineBuiltIn(builtin.intrinsic, values)) byHelper();
  };
  speculate(insn().deopts > 0 || isPush, inLine, byHelper);
}

bool Translator::inlineBuiltIn(Intrinsic intrinsic, std::span<Node* const> arguments) {
  const auto onDouble = [&](Ir op) {
    give(compute(op, Rep::Double, toDouble(requireNumber(arguments[0])), nullptr, 0, kNumber));
  };
  switch (intrinsic) {
    case Intrinsic::Len: length(arguments[0]); break;
    case Intrinsic::Push: push(arguments[0], arguments[1]); break;
    case Intrinsic::Pop: pop(arguments[0]); break;
    case Intrinsic::Ord: ord(arguments[0]); break;
    case Intrinsic::Min: extreme(Ir::Min, arguments[0], arguments[1]); break;
    case Intrinsic::Max: extreme(Ir::Max, arguments[0], arguments[1]); break;
    case Intrinsic::Floor: round(Ir::Floor, arguments[0]); break;
    case Intrinsic::Ceil: round(Ir::Ceil, arguments[0]); break;
    case Intrinsic::Abs: onDouble(Ir::Abs); break;
    case Intrinsic::Sqrt: onDouble(Ir::Sqrt); break;
    case Intrinsic::BitAnd: combineBits(Ir::BitAnd, arguments[0], arguments[1]); break;
    case Intrinsic::BitOr: combineBits(Ir::BitOr, arguments[0], arguments[1]); break;
    case Intrinsic::BitXor: combineBits(Ir::BitXor, arguments[0], arguments[1]); break;
    default: return false;
  }
  return true;
}

void Translator::round(Ir direction, Node* value) {
  Node* number = requireNumber(value);
  if (is(number, kInt)) return give(number);
  const std::optional<int> halvings = direction == Ir::Floor ? halvingsIn(*number) : std::nullopt;
  if (halvings)
    return give(compute(Ir::ShiftRight, Rep::Int, number->in[0]->in[0], nullptr, *halvings, kInt));
  give(compute(direction, Rep::Double, number, nullptr, 0, kNumber));
}

void Translator::extreme(Ir which, Node* first, Node* second) {
  first = requireNumber(first);
  second = requireNumber(second);
  if (first->rep == Rep::Int && second->rep == Rep::Int)
    return give(compute(which, Rep::Int, first, second, 0, kInt));
  Node* result = compute(which, Rep::Double, toDouble(first), toDouble(second), 0, kNumber);
  // For NaN and for zeros of two signs the processor gives its second operand.
  Node* swapped = compute(which, Rep::Double, toDouble(second), toDouble(first), 0, kNumber);
  require(compare(Test::Same, tagged(result), tagged(swapped)), Reason::Range);
  give(result);
}

/// The operands are guessed to fit in an Int, until an exit here has shown otherwise.
void Translator::combineBits(Ir which, Node* first, Node* second) {
  const auto bitsOf = [&](Node* number) {
    const bool isWide = insn().deopts > 0 || number->isConstant();
    Node* whole = requireWhole(number, isWide ? Rep::Raw : Rep::Int, false);
    require(whole->rep == Rep::Int ? compare(Test::LessEqual, integer(0), whole)
                                   : compare(Test::Below, whole, raw(std::uint64_t{1} << 53U)),
            Reason::Range);
    return whole;
  };
  Node* left = bitsOf(first);
  Node* right = bitsOf(second);
  if (!isAlive()) return;
  const int ints = (left->rep == Rep::Int ? 1 : 0) + (right->rep == Rep::Int ? 1 : 0);
  if (ints >= (which == Ir::BitAnd ? 1 : 2)) return give(compute(which, Rep::Int, left, right, 0, kInt));
  give(toDouble(compute(which, Rep::Raw, left, right)));
}

/// Calls this place's copy directly, if the arguments are sure to pass the built-in's check.
void Translator::enterLoxBuiltIn(const Builtin& builtin, const std::vector<Node*>& arguments,
                                 bool hasReceiver) {
  const Code* code = machine.loxBuiltIns.find(builtin, position);
  const std::optional<ShapeId> callback = arguments.size() == 2 ? knownShape(arguments[1]) : std::nullopt;
  if (code == nullptr || !callback || !kCallable.admits(shapeWithId(*callback).kind) || insn().deopts > 0)
    return interpret();
  requireShape(arguments[0], baseShape(Kind::List));
  enter(*code, constant(Value::nil()), hasReceiver ? arguments[0] : nullptr, hasReceiver);
}

std::optional<Condition> Translator::isInstance(Node* value, const paralox::Type& type) {
  for (const Kind kind :
       {Kind::Number, Kind::Nil, Kind::Bool, Kind::String, Kind::List, Kind::Map, Kind::Word}) {
    if (machine.hierarchy.base(kind).lineage == type.children) return hasShape(value, baseShape(kind));
  }
  const std::optional<ShapeId> id = knownShape(value);
  if (!id || !dependencies.mayWatchShapes) return std::nullopt;
  const Shape& shape = shapeWithId(*id);
  // A longer search would cost steps.
  constexpr std::size_t kMostAncestors = 32;
  Lineage& lineage = *shape.lineage;
  if (!lineage.ready || !lineage.consistent || lineage.depth + lineage.merged.size() > kMostAncestors)
    return std::nullopt;
  dependencies.validities.push_back(&lineage.validity);
  return Condition::always(machine.hierarchy.isa(shape, type));
}

}  // namespace paralox::native
