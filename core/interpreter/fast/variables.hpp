#pragma once

#include "paralox/core/interpreter/fast/cursor.hpp"

// Fast paths for variables, wherever they live: in a register, a global, a closure, a box, or the frame of an
// enclosing function.
namespace paralox::fast {

PARALOX_FAST_PATH(Move) { return at.give(at.b()); }
PARALOX_FAST_PATH(LoadConstant) { return at.give(at.k()); }
PARALOX_FAST_PATH(PeekGlobal) { return at.give(at.pc->global->value); }
PARALOX_FAST_PATH(CheckDefined) { return at.a().isUnset() ? Then::Miss : Then::Next; }

PARALOX_FAST_PATH(GetGlobal) {
  const Value value = at.pc->global->value;
  if (value.isUnset()) [[unlikely]]
    return Then::Miss;
  return at.give(value);
}

PARALOX_FAST_PATH(SetGlobal) {
  Global& global = *at.pc->global;
  if (!global.declared) [[unlikely]]
    return Then::Miss;
  global.value = at.a();
  return Then::Next;
}

PARALOX_FAST_PATH(DefineGlobal) {
  if (at.pc->global->watched.watcher != nullptr || at.pc->global->name->isRead) [[unlikely]]
    return Then::Miss;
  at.pc->global->define(at.a());
  return Then::Next;
}

PARALOX_FAST_PATH(BindDynamic) {
  if (!at.machine.globals.canBindQuickly()) [[unlikely]]
    return Then::Miss;
  at.machine.globals.bind(*at.pc->global, at.a(), at.fp);
  return Then::Next;
}

PARALOX_FAST_PATH(UnbindDynamic) {
  for (unsigned left = at.pc->c; left > 0; --left) at.machine.globals.unbind();
  return Then::Next;
}

PARALOX_FAST_PATH(Turn) {
  Switches& switches = at.machine.switches;
  const Value* next = switches.turnedLately(at.a(), at.b(), at.pc->c != 0);
  if (next == nullptr || !at.machine.globals.canBindQuickly()) [[unlikely]]
    return Then::Miss;
  at.machine.globals.bind(switches.current, *next, at.fp);
  return Then::Next;
}

PARALOX_FAST_PATH(TurnBack) {
  at.machine.globals.unbind();
  return Then::Next;
}

PARALOX_FAST_PATH(NewBox) {
  auto* box = at.machine.heap.tryAllocate<Box>(baseShape(Kind::Box), Kind::Box, 2);
  if (box == nullptr) [[unlikely]]
    return Then::Miss;
  box->value = at.b();
  return at.give(Value(box));
}

PARALOX_FAST_PATH(GetBox) { return at.give(at.b().as<Box>()->value); }
PARALOX_FAST_PATH(SetBox) { return at.store(at.a().as(), at.a().as<Box>()->value, at.b()); }
PARALOX_FAST_PATH(GetCapture) { return at.give(at.closure()->captures()[at.pc->c]); }
PARALOX_FAST_PATH(SetCapture) { return at.store(at.closure(), at.closure()->captures()[at.pc->c], at.a()); }
PARALOX_FAST_PATH(GetCaptureOf) { return at.give(at.b().as<Closure>()->captures()[at.pc->c]); }
PARALOX_FAST_PATH(GetOuter) { return at.give(declarerFrame(at.fp, at.pc->c)[at.pc->b]); }

PARALOX_FAST_PATH(SetOuter) {
  declarerFrame(at.fp, at.pc->c)[at.pc->b] = at.a();
  return Then::Next;
}

PARALOX_FAST_PATH(Closure) {
  const Code& code = *at.pc->code;
  const std::size_t words = 2 + code.captures.size();
  auto* closure = at.machine.heap.tryAllocate<Closure>(code.closureShape, code.closureKind, words);
  if (closure == nullptr) [[unlikely]]
    return Then::Miss;
  closure->entry = at.pc->entry;
  at.give(Value(closure));
  fillCaptures(closure, code, at.fp);
  return Then::Next;
}

}  // namespace paralox::fast
