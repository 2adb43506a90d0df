// Operators and tests whose operands are known. Only those that steer a loop or build a name are worked out.
// Any other is left to run, which is always right.

#include <cmath>

#include "paralox/core/specializer/walk.hpp"

namespace paralox::specializer {
namespace {

/// A longer text is left to be joined as the code runs, where that takes steps.
constexpr std::size_t kLongestName = 256;

std::optional<double> numberIn(const Known& value) {
  return value.isConstant() && value.value.isNumber() ? std::optional(value.value.number()) : std::nullopt;
}

std::optional<bool> truthOf(const Known& value) {
  if (value.isVirtual()) return true;
  return value.isConstant() ? std::optional(value.value.isTruthy()) : std::nullopt;
}

std::optional<bool> compareKnown(Operator op, const Known& left, const Known& right) {
  const std::optional<double> one = numberIn(left);
  const std::optional<double> other = numberIn(right);
  if (!one || !other) return std::nullopt;
  switch (op) {
    case Operator::Less: return *one < *other;
    case Operator::LessEqual: return *one <= *other;
    case Operator::Greater: return *one > *other;
    default: return *one >= *other;
  }
}

}  // namespace

std::optional<bool> Walk::areEqual(const Known& one, const Known& other) {
  const auto isPlain = [](const Known& each) {
    return each.isConstant() && (!each.value.isCell() || isText(each.value));
  };
  if ((isPlain(one) && other.isVirtual()) || (one.isVirtual() && isPlain(other))) return false;
  if (!one.isConstant() || !other.isConstant() || (!isPlain(one) && !isPlain(other))) return std::nullopt;
  if (isText(one.value) && isText(other.value)) return attempt_.machine.strings.equal(one.value, other.value);
  return numberIn(one) && numberIn(other) ? *numberIn(one) == *numberIn(other) : one.value.is(other.value);
}

std::optional<Value> Walk::foldOperator() {
  const Instruction& instruction = current();
  const OpInfo& info = infoOf(instruction.op);
  if (instruction.op < Op::Add || instruction.op > Op::LessEqual) return std::nullopt;
  const Known left = at(instruction.b);
  const Known right = info.c == Operand::In ? at(instruction.c) : Known::constant(loaded().constant);
  const auto boolean = [](std::optional<bool> truth, bool isOpposite = false) {
    return truth ? std::optional(Value::boolean(*truth != isOpposite)) : std::nullopt;
  };
  if (instruction.op == Op::Not) return boolean(truthOf(left), true);
  if (instruction.op == Op::Equal || instruction.op == Op::NotEqual)
    return boolean(areEqual(left, right), instruction.op == Op::NotEqual);
  const std::optional<Operator> op = operatorOf(instruction.op);
  if (!op || !left.isConstant() || !right.isConstant()) return std::nullopt;
  if (*op >= Operator::Less) return boolean(compareKnown(*op, left, right));
  if (*op == Operator::Add && isText(left.value) && isText(right.value)) {
    Strings& strings = attempt_.machine.strings;
    if (left.value.as<Text>()->bytes + right.value.as<Text>()->bytes > kLongestName) return std::nullopt;
    return strings.make(std::string(strings.view(left.value)) + std::string(strings.view(right.value)));
  }
  if (!numberIn(left) || !numberIn(right) || *op > Operator::Subtract) return std::nullopt;
  const double result =
      *op == Operator::Add ? *numberIn(left) + *numberIn(right) : *numberIn(left) - *numberIn(right);
  return std::isnan(result) ? std::nullopt : std::optional(Value(result));
}

/// Whether the jump is taken, if that is known.
std::optional<bool> Walk::foldTest() {
  const Instruction& instruction = current();
  const OpInfo& info = infoOf(instruction.op);
  if (instruction.op == Op::Jump) return true;
  if (instruction.op < Op::IfTrue) return std::nullopt;
  const Known left = at(instruction.a);
  std::optional<bool> holds;
  if (instruction.op <= Op::IfFalse) {
    holds = truthOf(left);
  } else {
    const Known right = info.b == Operand::In ? at(instruction.b) : Known::constant(loaded().constant);
    const std::optional<Operator> op = operatorOf(instruction.op);
    holds = op ? compareKnown(*op, left, right) : areEqual(left, right);
  }
  return holds ? std::optional(*holds == isPositive(instruction.op)) : std::nullopt;
}

}  // namespace paralox::specializer
