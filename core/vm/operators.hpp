#pragma once

#include "paralox/core/vm/machine.hpp"

// An operator that meets an object is a call of a method. Its instruction was made for numbers, so it has no
// window, and its operands are wherever suits arithmetic. These put them in the order of the source.
namespace paralox {

/// Fills a window as for `left.op(right)`, or for `list.[]=(index, item)`. `op` is the instruction's own, and
/// is passed so that a fast path can make it a constant.
[[gnu::always_inline]] inline void placeOperands(Op op, const Insn& insn, const Value* frame, bool isSwapped,
                                                 Value* window) {
  const OpInfo& info = infoOf(op);
  const Value first = frame[info.jumps() ? insn.a : insn.b];
  const Value second = info.k != Operand::None ? insn.constant : frame[info.jumps() ? insn.b : insn.c];
  window[kReceiverSlot] = isSwapped ? second : first;
  window[kFirstArgument] = isSwapped ? first : second;
  if (op == Op::SetIndex) window[kFirstArgument + 1] = frame[insn.a];
}

/// The routine that the method's result must go through, or null.
[[gnu::always_inline]] inline const Code* relayFor(const Machine& machine, Op op) {
  if (infoOf(op).a == Operand::Out) return nullptr;
  return infoOf(op).jumps() ? machine.routines.decide : machine.routines.construct;
}

/// Whether the machine is at an operator whose meaning is up to the model.
bool isAtObjectOperator(const Machine& machine);
/// Has the model say what that operator does, and starts it.
void operateOnObject(Machine& machine);

}  // namespace paralox
