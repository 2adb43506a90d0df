// Calls of built-ins: in line, through a helper, or by the interpreter.

#include <algorithm>

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

/// A built-in that needs no frames and changes no shape.
struct Contained {
  std::string_view name;
  Sorts result;
  Aliases changes = 0;
};

constexpr Aliases kLists = only(kListHeaders) | only(kItems);
constexpr Sorts kAnyValue = allBut(kUnset);

// clang-format off
constexpr std::array kContained{
    Contained{"len", kInt}, Contained{"slice", kText | kList}, Contained{"keys", kList}, Contained{"has", kBool},
    Contained{"push", kNil, kLists}, Contained{"insert", kNil, kLists},
    Contained{"pop", kAnyValue, kLists}, Contained{"remove", kAnyValue, kLists},
    Contained{"str", kText}, Contained{"num", kNumber | kNil}, Contained{"chr", kText}, Contained{"ord", kInt},
    Contained{"compare", kInt}, Contained{"split", kList}, Contained{"join", kText},
    Contained{"floor", kNumber}, Contained{"ceil", kNumber}, Contained{"abs", kNumber}, Contained{"sqrt", kNumber},
    Contained{"sin", kNumber}, Contained{"cos", kNumber}, Contained{"pow", kNumber},
    Contained{"min", kNumber}, Contained{"max", kNumber},
    Contained{"isa", kBool}, Contained{"parents", kList}, Contained{"fields", kList},
    Contained{"getField", kAnyValue}, Contained{"clone", kCell}, Contained{"word", kWord}, Contained{"clock", kNumber},
};
// clang-format on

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
  const auto* contained = std::find_if(kContained.begin(), kContained.end(),
                                       [&](const Contained& each) { return each.name == builtin.name; });
  if (builtin.function == nullptr || contained == kContained.end() || arguments.size() != builtin.required)
    return interpret();
  if (builtin.name == "isa") {
    // Anything else might become a type, and so change its shape.
    const paralox::Type* type =
        arguments[1]->isConstant() ? paralox::shapeOf(machine.heap, arguments[1]->value()).type : nullptr;
    if (type == nullptr) return interpret();
    if (const auto fits = isInstance(arguments[0], *type)) return give(truthOf(*fits));
  }
  // Both ways on must have the same nodes for these.
  std::vector<Node*> given{address(&builtin), raw(arguments.size())};
  for (Node* argument : arguments) given.push_back(escape(argument));
  const std::span<Node* const> values = std::span(given).subspan(2);
  const auto byHelper = [&] {
    give(callHelper(helpers::callBuiltIn, given, contained->result,
                    !values.empty() && is(values[0], kMap) ? 0 : contained->changes));
  };
  if (builtin.name == "push") requireShape(values[0], baseShape(Kind::List));
  const auto inLine = [&] {
    if (!inlineBuiltIn(builtin.name, values)) byHelper();
  };
  speculate(insn().deopts > 0 || builtin.name == "push", inLine, byHelper);
}

bool Translator::inlineBuiltIn(std::string_view name, std::span<Node* const> arguments) {
  if (name == "len") return length(arguments[0]), true;
  if (name == "push") return push(arguments[0], arguments[1]), true;
  if (name == "pop") return pop(arguments[0]), true;
  if (name == "ord") return ord(arguments[0]), true;
  if (name == "min" || name == "max")
    return extreme(name == "min" ? Ir::Min : Ir::Max, arguments[0], arguments[1]), true;
  if (name == "floor" || name == "ceil")
    return round(name == "floor" ? Ir::Floor : Ir::Ceil, arguments[0]), true;
  if (name != "abs" && name != "sqrt") return false;
  give(compute(name == "abs" ? Ir::Abs : Ir::Sqrt, Rep::Double, toDouble(requireNumber(arguments[0])),
               nullptr, 0, kNumber));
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

std::optional<Condition> Translator::isInstance(Node* value, const paralox::Type& type) {
  for (const Kind kind :
       {Kind::Number, Kind::Nil, Kind::Bool, Kind::String, Kind::List, Kind::Map, Kind::Word}) {
    if (machine.hierarchy.base(kind).lineage == type.children) return hasShape(value, baseShape(kind));
  }
  const std::optional<ShapeId> id = knownShape(value);
  if (!id || !reliance.mayWatchShapes) return std::nullopt;
  const Shape& shape = shapeWithId(*id);
  // A longer search would cost steps.
  constexpr std::size_t kMostAncestors = 32;
  Lineage& lineage = *shape.lineage;
  if (!lineage.ready || !lineage.consistent || lineage.depth + lineage.merged.size() > kMostAncestors)
    return std::nullopt;
  reliance.validities.push_back(&lineage.validity);
  return Condition::always(machine.hierarchy.isa(shape, type));
}

}  // namespace paralox::native
