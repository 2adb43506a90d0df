// What to write for operands that an operator, or an index, can't take.

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "paralox/core/vm/hints/finders.hpp"
#include "paralox/core/vm/operators.hpp"

namespace paralox::hints {
namespace {

Hint hintForPlainOperands(Operator op, Kind left, Kind right) {
  const auto are = [&](Kind one, Kind other) {
    return (left == one && right == other) || (left == other && right == one);
  };
  if (op == Operator::Add && (left == Kind::String || (right == Kind::String && left != Kind::Object)))
    return R"(To join a string and another value, convert that: '"sum: " + str(3)'.)";
  if (signOf(op) == "%" && left == Kind::String)
    return R"('%' does not format a string. Join the parts: '"total: " + str(n)'.)";
  if (op == Operator::Add && are(Kind::List, Kind::List))
    return "'+' does not join lists. Write 'for (var y in ys) xs.push(y);'.";
  if (op == Operator::Multiply && are(Kind::List, Kind::Number))
    return "For a list of n equal items, write 'filled(n, item)'.";
  if (op == Operator::Multiply && are(Kind::String, Kind::Number))
    return R"(To repeat a string, write 'join(filled(n, s), "")'. To read a number from it, write 'num(s)'.)";
  if (op < Operator::Less || op >= Operator::GetIndex) return std::nullopt;
  if (are(Kind::String, Kind::String)) return "To order strings, write 'compare(a, b) < 0'.";
  if (are(Kind::Bool, Kind::Number))
    return "One operand is true or false. For 'a < b < c', write 'a < b and b < c'.";
  return std::nullopt;
}

/// Here the usual advice, `str(x)`, would silently give "Point instance".
Hint hintForOwnText(Machine& machine, Value left, Value right) {
  if (!isText(left) && !isText(right)) return std::nullopt;
  const MemberList members(machine, isText(left) ? right : left);
  for (const char* name : {"toString", "__str__", "__repr__"}) {
    if (members.find(name) != nullptr)
      return fmt::format("Write 'x.{0}()'. Neither '+', 'str' nor 'print' calls '{0}' for you.", name);
  }
  return std::nullopt;
}

Hint hintForObjectOperand(Machine& machine, Operator op, Value left, Value right) {
  const bool isOnLeft = kindOf(left) == Kind::Object;
  if (!isOnLeft && (kindOf(right) != Kind::Object || op >= Operator::GetIndex)) return std::nullopt;
  // These are hardly ever meant as operands, so the mistake is not in the class.
  if (left.isNil()) return "The left operand is nil.";
  if (isFunction(kindOf(left))) return "The left operand is a function. To call it, add '()'.";
  const MemberList members(machine, isOnLeft ? left : right);
  const Function* declared = members.declaration(signOf(op));
  // Then it is a rule of the variant that keeps the method from running.
  if (declared != nullptr && declared->modifiers.has(Modifier::Right) != isOnLeft) return std::nullopt;
  const char* parameters = op == Operator::SetIndex   ? "index, value"
                           : op == Operator::GetIndex ? "index"
                                                      : "other";
  return fmt::format("To give '{0}' a meaning here, declare '{1}{0}({2}) {{ ... }}' in {3}.", signOf(op),
                     isOnLeft ? "" : "right ", parameters,
                     members.typeNames().empty() ? "the object" : members.typeNames().front());
}

/// Whether an operand of the arithmetic that failed is a nil that `x[key]` gave.
bool usesMissingEntry(const Frame& frame) {
  const auto isMissing = [&](Register reg) {
    const Insn* writer = writerOf(frame, reg);
    return frame.registers[reg].isNil() && writer != nullptr && writer->op() == Op::GetIndex;
  };
  const OpInfo& info = infoOf(frame.pc->op());
  return info.a == Operand::Out &&
         (isMissing(frame.pc->b) || (info.c == Operand::In && isMissing(frame.pc->c)));
}

Hint hintForIndex(Operator op, Value index) {
  if (!index.isNumber()) return std::nullopt;
  if (index.number() < 0) return "An index can't be negative. The last item is 'xs[len(xs) - 1]'.";
  if (index.number() > std::floor(index.number()))
    return "An index must be whole. '/' keeps fractions, so write 'floor(a / b)'.";
  if (op == Operator::SetIndex)
    return "Assigning does not lengthen a list. Write 'xs.push(item)', or start from 'filled(n, nil)'.";
  return std::nullopt;
}

}  // namespace

Hint hintForOperator(Machine& machine, const Frame& frame, const RuntimeError& error) {
  std::optional<Operator> op = operatorOf(frame.pc->op());
  if (!op) return std::nullopt;
  if (*op >= Operator::GetIndex && error.message == "Index out of range.")
    return hintForIndex(*op, frame.registers[frame.pc->c]);
  if (error.message != RuntimeError::wrongOperands(*op).message) return std::nullopt;
  if (*op < Operator::Less && usesMissingEntry(frame))
    return "An item is nil, as a map gives for a key that it lacks. To count from 0, write 'm[key] = (m[key] "
           "or 0) + 1'.";
  // Only an operator that has met an object has a site, which knows how the source had it.
  const Site* site = isAtObjectOperator(machine) ? &machine.caches.siteForOperator(*machine.pc) : nullptr;
  const bool isSwapped = site != nullptr && site->isSwapped;
  if (isSwapped && op == Operator::Less) op = Operator::Greater;
  if (isSwapped && op == Operator::LessEqual) op = Operator::GreaterEqual;
  std::array<Value, kFirstArgument + 2> window;
  placeOperands(frame.pc->op(), *frame.pc, frame.registers, isSwapped, window.data());
  const Value left = window[kReceiverSlot];
  const Value right = window[kFirstArgument];
  if (Hint text = op == Operator::Add ? hintForOwnText(machine, left, right) : std::nullopt) return text;
  if (Hint plain = hintForPlainOperands(*op, plainKindOf(left), plainKindOf(right))) return plain;
  return hintForObjectOperand(machine, *op, left, right);
}

}  // namespace paralox::hints
