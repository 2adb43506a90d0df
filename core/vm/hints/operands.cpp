// Where an operand came from, and where it goes. A machine keeps no source text, so this reads the
// instructions around the one that failed. It ignores jumps, which is good enough for a note.

#include "paralox/core/vm/hints/finders.hpp"

namespace paralox::hints {

bool writes(const Insn& insn, Register reg) { return infoOf(insn.op()).a == Operand::Out && insn.a == reg; }

bool isCall(const Insn& insn) {
  return insn.op() == Op::Call || insn.op() == Op::Send || insn.op() == Op::CallLifted;
}

const Insn* writerOf(const Frame& frame, Register reg) {
  for (const Insn* insn = frame.pc; insn != frame.code->entry;) {
    if (writes(*--insn, reg)) return insn;
  }
  return nullptr;
}

bool assignsInArgument(const Frame& frame) {
  // An assignment whose value is used ends with a copy of that value.
  const Insn* copy = frame.pc + 1;
  if (copy->op() != Op::Move || copy->b != frame.pc->a || frame.code->spanOf(copy) != frame.span())
    return false;
  for (const Insn* insn = copy + 1; insn != frame.code->entry + frame.code->size; ++insn) {
    if (isCall(*insn) && insn->b <= copy->a) return insn->b + kFirstArgument <= copy->a;
    if (writes(*insn, copy->a)) break;
  }
  return false;
}

bool passesMessage(Machine& machine, const RuntimeError& error) {
  const Insn& insn = *machine.pc;
  if (insn.op() != Op::Call && insn.op() != Op::Send) return false;
  const SiteInfo& site = insn.cache.site != Caches::kNoSite ? machine.caches.peek(insn).info : *insn.siteInfo;
  // In `"...".error()` the receiver is the argument.
  const Value given = machine.fp[site.argumentCount > 0 ? insn.b + kFirstArgument : insn.c];
  return isText(given) && given.as<Text>()->bytes == error.message.size() &&
         machine.strings.view(given) == error.message;
}

}  // namespace paralox::hints
