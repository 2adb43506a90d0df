// Arithmetic, comparisons and branches, on the operands that the fast paths turn down: strings, NaN, objects
// and the wrong types.

#include <cmath>
#include <limits>

#include "paralox/core/interpreter/slow/operands.hpp"
#include "paralox/core/vm/operators.hpp"

namespace paralox::slow {
namespace {

void requireNumbers(Value left, Value right) {
  if (!left.isNumber() || !right.isNumber()) throw RuntimeError::wrongOperands(Operator::Subtract);
}

}  // namespace

bool equal(Machine& machine, Value left, Value right) {
  if (machine.comparesBoundMethods && kindOf(left) == Kind::Bound && kindOf(right) == Kind::Bound)
    return left.as<Bound>()->target.is(right.as<Bound>()->target) &&
           left.as<Bound>()->receiver.is(right.as<Bound>()->receiver);
  return machine.strings.equal(machine.spendOnKey(left), right);
}

Value arithmetic(Machine& machine, Op op, Value left, Value right) {
  if (op == Op::Equal || op == Op::NotEqual)
    return Value::boolean(equal(machine, left, right) == (op == Op::Equal));
  if (op == Op::Negate) {
    if (!left.isNumber()) throw RuntimeError("Operand must be a number.");
    return left;
  }
  if (op == Op::Add || op == Op::AddK) return add(machine, left, right);
  requireNumbers(left, right);
  if (op == Op::Remainder || op == Op::RemainderK) return Value(std::fmod(left.number(), right.number()));
  // Otherwise, on two numbers, the fast paths turn down only NaN.
  if (op == Op::Less || op == Op::LessEqual) return Value::boolean(false);
  return Value(std::numeric_limits<double>::quiet_NaN());
}

void compute(Machine& machine) {
  if (isAtObjectOperator(machine)) return operateOnObject(machine);
  const Operands at(machine);
  machine.pc->sawText |= isText(at.b());
  finish(machine, arithmetic(machine, at.insn.op(), at.b(), at.hasConstant() ? at.insn.constant : at.c()));
}

void branch(Machine& machine) {
  if (isAtObjectOperator(machine)) return operateOnObject(machine);
  const Operands at(machine);
  const Value other = at.hasConstant() ? at.insn.constant : at.b();
  // The fast paths order all numbers but NaN.
  const bool isEquality = at.insn.op() < Op::IfLess;
  if (!isEquality) requireNumbers(at.a(), other);
  const bool taken = (isEquality && equal(machine, at.a(), other)) == isPositive(at.insn.op());
  machine.pc = taken ? at.insn.target : machine.pc + 1;
  if (taken) machine.spend(at.insn.c);
}

}  // namespace paralox::slow
