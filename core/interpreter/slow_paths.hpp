#pragma once

#include "paralox/core/vm/machine.hpp"

// A slow path holds the full meaning of an instruction, with every rare case and every error, and may
// allocate or throw. The fast paths, in fast/, do only the common cases. These are defined in slow/, by
// subject.
namespace paralox::slow {

// What the operators mean in the cases that the fast paths turn down.
bool equal(Machine& machine, Value left, Value right);
Value arithmetic(Machine& machine, Op op, Value left, Value right);
/// All of `+`. It is in line because machine code joins its strings with it.
inline Value add(Machine& machine, Value left, Value right) {
  if (isText(left) && isText(right)) return machine.strings.concatenate(left, right);
  if (left.isNumber() && right.isNumber()) return Value(left.number() + right.number());
  throw RuntimeError::wrongOperands(Operator::Add);
}
Value itemOf(Machine& machine, Value subject, Value key);
void setItem(Machine& machine, Value subject, Value key, Value item);

// Each of these runs the instruction at the machine's position, in any such case, and moves on.
void compute(Machine& machine);
void branch(Machine& machine);
void getIndex(Machine& machine);
void setIndex(Machine& machine);
void newList(Machine& machine);
void items(Machine& machine);
void lookUp(Machine& machine);
void makeClosure(Machine& machine);
void makeGeneric(Machine& machine);
void addMethod(Machine& machine);
void callLifted(Machine& machine);
void enterStep(Machine& machine);
void perform(Machine& machine);
void observe(Machine& machine);
void other(Machine& machine);

using Path = void (*)(Machine&);

constexpr Path pathFor(Op op) {
  if (infoOf(op).k == Operand::Site) return lookUp;
  if (op >= Op::Add && op <= Op::LessEqual) return compute;
  switch (op) {
    case Op::GetIndex: return getIndex;
    case Op::SetIndex: return setIndex;
    case Op::NewList: return newList;
    case Op::Items: return items;
    case Op::Enter: return enterStep;
    case Op::Closure:
    case Op::TypedClosure: return makeClosure;
    case Op::TopGeneric:
    case Op::NewGeneric: return makeGeneric;
    case Op::AddMethod: return addMethod;
    case Op::CallLifted: return callLifted;
    case Op::Perform: return perform;
    default: return infoOf(op).jumps() ? branch : other;
  }
}

}  // namespace paralox::slow
