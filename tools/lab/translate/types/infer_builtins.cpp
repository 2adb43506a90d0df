// Numbers, strings, lists, maps and the built-in functions. Following the signs of numbers is what lets
// `n % 2` stay as it is where `n` can't be negative.

#include <algorithm>
#include <cmath>

#include "paralox/core/syntax/number_literal.hpp"
#include "paralox/tools/lab/translate/program/builtins.hpp"
#include "paralox/tools/lab/translate/types/inference.hpp"

namespace paralox::lab::translation {
namespace {

/// A little under a double's 53 bits, as the estimate lets a long sum pass for its largest term.
constexpr int kExactBits = 50;
constexpr int kLengthBits = 16;

Type negated(const Type& type) {
  return {(type.kinds & (kZero | kFraction)) | (type.may(kPositive) ? kNegative : 0) |
              (type.may(kNegative) ? kPositive : 0),
          type.bits};
}

Type sum(const Type& a, const Type& b) {
  const Kinds both = a.kinds | b.kinds;
  const bool cancels = (a.may(kPositive) && b.may(kNegative)) || (a.may(kNegative) && b.may(kPositive));
  return {(both & (kNegative | kPositive | kFraction)) | (a.kinds & b.kinds & kZero) | (cancels ? kZero : 0),
          a.bits == b.bits ? a.bits + 1 : std::max(a.bits, b.bits)};
}

Type product(const Type& a, const Type& b) {
  const auto pair = [&](Kinds x, Kinds y) { return (a.may(x) && b.may(y)) || (a.may(y) && b.may(x)); };
  return {((a.kinds | b.kinds) & (kZero | kFraction | kMinusZero)) |
              (pair(kZero, kNegative) ? kMinusZero : 0) | (pair(kPositive, kNegative) ? kNegative : 0) |
              (pair(kPositive, kPositive) || pair(kNegative, kNegative) ? kPositive : 0),
          a.bits + b.bits};
}

Type onNumbers(char sign, const Type& a, const Type& b) {
  switch (sign) {
    case '+': return sum(a, b);
    case '-': return sum(a, negated(b));
    case '*': return product(a, b);
    case '/': return {product(a, b).kinds | kFraction | kPositive, a.bits};
    default:
      return {(a.kinds & kSigns) | kZero | ((a.kinds | b.kinds) & kFraction), std::min(a.bits, b.bits)};
  }
}

}  // namespace

Type Inference::number(const Expr& literal) const {
  const double value = decimalValue(literal.text);
  const bool isWhole = literal.text.find('.') == std::string::npos;
  return {(value == 0 ? kZero : kPositive) | (isWhole ? 0 : kFraction),
          value < 1 ? 0 : std::min(std::ilogb(value), kExactBits) + 1};
}

Type Inference::arithmetic(Expr& node) {
  const Type& left = node[0].type;
  if (node.kind == Expr::Kind::Negate) {
    expect(*node.operands[0], {kAnyDouble});
    Type result = negated(left);
    if (left.may(kZero)) result.kinds |= kMinusZero;
    return result;
  }
  const Type& right = node[1].type;
  if (node.text == "==" || node.text == "!=") return {kBool};
  Type result = operate(node, node.text, node.operands);
  if (node.candidates.empty()) {
    const Type wanted{node.text == "+" && (left.may(kString) || right.may(kString)) ? kString : kAnyDouble};
    for (Expr* operand : node.operands) expect(*operand, wanted);
  }
  if (node.text == "+" && left.may(kString) && right.may(kString))
    result.kinds |= (left.kinds | right.kinds) & kString;
  if (!left.may(kNumber) || !right.may(kNumber)) return result;
  if (node.text[0] == '<' || node.text[0] == '>') {
    // A counter grows as large as its bound.
    if (node[0].variable != nullptr) flow({.bits = right.bits}, node[0].variable->slot);
    result.kinds |= kBool;
    return result;
  }
  merge(result, onNumbers(node.text[0], left, right));
  result.bits = std::min(result.bits, kExactBits + 1);
  return result;
}

Type Inference::itemsOf(const Type& sequence) {
  Type items{sequence.kinds & kString};
  if (sequence.may(kList)) merge(items, typeIn(sequence.item));
  if (sequence.may(kMap)) merge(items, typeIn(sequence.key));
  return items;
}

Type Inference::index(Expr& node) {
  const Type& holder = node[0].type;
  node.effects |= kReads;
  expect(*node.operands[0], {.kinds = kList, .item = &node.items});
  Type result = operate(node, "[]", node.operands);
  merge(result, itemsOf(holder.without(kMap)));
  if (holder.is(kList | kString)) expect(*node.operands[1], {kNatural});
  if (holder.may(kMap)) {
    give(*node.operands[1], *holder.key);
    flow({kNil}, *holder.value);
    merge(result, typeIn(holder.value));
  }
  return result;
}

/// Notes what the helper that prints must cope with. Gives the kinds of the text.
Kinds Inference::print(const Type& type) {
  Kinds all = 0;
  std::vector<const Slot*> seen;
  for (std::vector<Type> waiting{type}; !waiting.empty();) {
    const Type next = std::move(waiting.back());
    waiting.pop_back();
    all |= next.kinds;
    program_.printed.kinds |= next.kinds;
    for (Class* each : next.instances) {
      if (!holds(program_.printed.instances, each)) merge(program_.printed, instancesOf(*each));
    }
    for (Class* each : next.classes) addOnce(program_.printed.classes, each);
    for (Function* each : next.functions) addOnce(program_.printed.functions, each);
    for (const Slot* part : {next.item, next.key, next.value}) {
      if (part != nullptr && addOnce(seen, &part->root())) waiting.push_back(typeIn(part));
    }
  }
  return kAscii | (all & kUnicode);
}

Type Inference::attempt(Expr& node) {
  Type result = callBack(node, node[0].type, {});
  const bool isHandled = node.operands.size() == 2;
  merge(result, isHandled ? callBack(node, node[1].type, {{kString}}) : Type{kString});
  if (!typed()) return result;
  // The helper is generic in one type, which both functions give.
  for (const Expr* operand : node.operands) {
    for (Function* each : operand->type.functions) flow(result, each->result);
  }
  return result;
}

Type Inference::onCollection(Expr& node) {
  const std::string& name = node.text;
  const Type& first = node[0].type;
  Expr& last = *node.operands.back();
  const auto listOf = [&](const Type& items) {
    return flow(items, node.items), Type{.kinds = kList, .item = &node.items};
  };
  if (name == "filled") return listOf(last.type);
  if (name == "split") return listOf({first.kinds & kString});
  if (name == "keys" || name == "has")
    expect(*node.operands[0], {.kinds = kMap, .key = &node.keys, .value = &node.items});
  expect(*node.operands[0], {.kinds = kList, .item = &node.keys});
  if (name == "keys") return listOf(typeIn(first.key));
  if (name == "slice") return first.without(~(kList | kString));
  if (name == "join") return {print(itemsOf(first)) | (last.type.kinds & kString)};
  if (name == "map") return listOf(callBack(node, last.type, {itemsOf(first)}));
  if (name == "filter") return callBack(node, last.type, {itemsOf(first)}), first.without(~kList);
  if (name == "sort") return callBack(node, last.type, {itemsOf(first), itemsOf(first)}), Type{};
  if (first.key != nullptr && name != "len") give(last, *first.key);
  if (name == "len" || name == "has" || name == "indexOf") return {.bits = kLengthBits};
  if (first.item != nullptr) first.item->root().isResized = true;
  if (name == "push" || name == "insert") {
    if (first.item != nullptr) give(last, *first.item);
    return {};
  }
  Type removed = itemsOf(first.without(kMap));
  if (first.value != nullptr) flow({kNil}, *first.value);
  merge(removed, typeIn(first.value));
  return removed;
}

Type Inference::builtin(Expr& node) {
  const Builtin& known = *builtinNamed(node.text);
  const auto isAmong = [&](std::initializer_list<std::string_view> names) {
    return holds(names, known.name);
  };
  node.effects |= known.effects;
  Type result{known.result};
  if (isAmong({"print", "print_error", "error", "str"})) {
    const Kinds text = print(node[0].type);
    if (known.name == "str") result.kinds = text;
  } else if (isAmong({"len", "push", "insert", "pop", "remove", "slice", "join", "sort", "map", "filter",
                      "filled", "indexOf", "keys", "has", "split"})) {
    merge(result, onCollection(node));
  } else if (isAmong({"floor", "ceil", "abs", "min", "max", "sqrt", "pow", "sin", "cos", "bitAnd", "bitOr",
                      "bitXor"})) {
    for (Expr* operand : node.operands) {
      expect(*operand, {kAnyDouble});
      merge(result, {known.result == 0 ? operand->type.kinds & kNumber : 0, operand->type.bits});
    }
    if (isAmong({"floor", "ceil"}) && result.may(kFraction))
      result.kinds = (result.kinds & ~kFraction) | kZero;
    if (known.name == "abs" && result.may(kNegative)) result.kinds = (result.kinds & ~kNegative) | kPositive;
  } else if (known.name == "Map") {
    result = {.kinds = kMap, .key = &node.keys, .value = &node.items};
  } else if (known.name == "attempt") {
    result = attempt(node);
  } else if (known.name == "setParents") {
    for (Class* heir : node[0].type.instances) adopt(*heir, itemsOf(node[1].type));
    for (Class* heir : node[0].type.classes) adopt(*heir, itemsOf(node[1].type));
  }
  return result;
}

// The estimate of a number's size grows each time that it is fed back into itself, which in a program without
// loops or recursion happens only a few times.
bool Inference::integersWouldDiffer() const {
  const auto any = [](const auto& all, const auto& test) {
    return std::any_of(all.begin(), all.end(), test);
  };
  if (program_.printed.may(kMinusZero)) return true;
  if (!any(program_.expressions, [](const Expr& each) { return each.type.bits > kExactBits; })) return false;
  const auto isRecursive = [](const Function& each) {
    return mentions(each.body, [&](const Expr& use) { return holds(use.targets, &each); });
  };
  return any(program_.functions, isRecursive) ||
         any(program_.statements,
             [](const Stmt& each) {
               return each.kind == Stmt::Kind::Loop || each.kind == Stmt::Kind::ForIn;
             }) ||
         any(program_.expressions, [](const Expr& each) {
           return each.kind == Expr::Kind::Number && each.type.bits > kExactBits / 5;
         });
}

}  // namespace paralox::lab::translation
