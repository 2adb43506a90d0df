#pragma once

#include "paralox/core/interpreter/fast/members.hpp"

// Fast paths for calls and returns. The caller has put the arguments in a window of its own registers, and
// the callee's frame starts there. So a call copies nothing: it stores the closure, where to return to, and
// the caller's frame.
namespace paralox::fast {

PARALOX_INLINE bool fits(Cursor& at, const Value* frame) {
  return __builtin_expect(frame <= at.machine.stack.limit(), 1);
}

PARALOX_INLINE Then enter(Cursor& at, Value* frame, Value closure, Insn* entry, std::int64_t cost) {
  if (!fits(at, frame)) return Then::Miss;
  frame[kClosureRegister] = closure;
  frame[kReturnRegister] = Value::raw(at.pc);
  frame[kCallerRegister] = Value::raw(at.fp);
  at.fp = frame;
  return at.moveTo(entry, cost);
}

PARALOX_INLINE Then enter(Cursor& at, Value* frame, Value closure) {
  Insn* entry = closure.as<Closure>()->entry;
  return enter(at, frame, closure, entry, entry[-1].c);
}

/// Enters a recipe's function, at the entry that the instruction has cached.
PARALOX_INLINE Then enterKnown(Cursor& at, Value* frame, const Recipe& recipe) {
  return enter(at, frame, recipe.source.constant, at.pc->entry, recipe.cost);
}

PARALOX_INLINE Then leave(Cursor& at, Value result) {
  at.pc = callInstructionOf(at.fp);
  at.fp = callerOf(at.fp);
  at.give(result);
  ++at.pc;
  return Then::Moved;
}

PARALOX_FAST_PATH(Return) { return leave(at, at.a()); }
PARALOX_FAST_PATH(ReturnK) { return leave(at, at.k()); }

PARALOX_FAST_PATH(CallClosure) {
  Cell* callee = nullptr;
  return at.matches(at.c(), callee) ? enter(at, at.window() + 1, at.c(), at.pc->entry, at.pc->entry[-1].c)
                                    : Then::Miss;
}

PARALOX_FAST_PATH(CallLifted) {
  const auto [frame, link] = liftedFrame(*at.pc, at.fp);
  return enter(at, frame, link, at.pc->entry, at.pc->entry[-1].c);
}

PARALOX_FAST_PATH(Enter) {
  Value* frame = at.window();
  passStepParameters(*at.pc, at.fp);
  return enter(at, frame, at.closure()->captures()[at.pc->c]);
}

PARALOX_FAST_PATH(CallKnown) {
  Cell* callee = nullptr;
  return at.matches(at.c(), callee) ? enterKnown(at, at.window() + 1, at.pc->stub->recipe) : Then::Miss;
}

PARALOX_INLINE Cell* tryCreateFilled(Cursor& at, const Value* window, const Recipe& recipe) {
  Cell* object = tryCreate(at, recipe);
  if (object == nullptr) [[unlikely]]
    return nullptr;
  Value* slot = object->body();
  for (const Location& value : recipe.copies) *slot++ = value.fetch(window);
  return object;
}

PARALOX_INLINE Then construct(Cursor& at, Value* window, const Recipe& recipe, Insn* entry) {
  Cell* object = fits(at, window) ? tryCreateFilled(at, window, recipe) : nullptr;
  if (object == nullptr) [[unlikely]]
    return Then::Miss;
  window[kReceiverSlot] = Value(object);
  return enter(at, window, recipe.source.constant, entry, recipe.cost);
}

PARALOX_INLINE Then constructFlat(Cursor& at, const Value* window, const Recipe& recipe) {
  Cell* object = tryCreateFilled(at, window, recipe);
  return object != nullptr ? at.give(Value(object)) : Then::Miss;
}

PARALOX_FAST_PATH(Construct) {
  Cell* callee = nullptr;
  return at.matches(at.c(), callee) ? construct(at, at.window(), at.pc->stub->recipe, at.pc->entry)
                                    : Then::Miss;
}

PARALOX_FAST_PATH(ConstructFlat) {
  Cell* callee = nullptr;
  return at.matches(at.c(), callee) ? constructFlat(at, at.window(), at.pc->stub->recipe) : Then::Miss;
}

/// The window, with the receiver put in its place.
PARALOX_INLINE Value* withReceiver(Cursor& at) {
  Value* window = at.window();
  window[kReceiverSlot] = at.c();
  return window;
}

PARALOX_FAST_PATH(SendKnown) {
  Cell* receiver = nullptr;
  return at.matches(at.c(), receiver) ? enterKnown(at, withReceiver(at), at.pc->stub->recipe) : Then::Miss;
}

PARALOX_FAST_PATH(SendGetter) { return execute<Quick::GetOwn>(at); }

PARALOX_FAST_PATH(SendConstant) {
  Cell* receiver = nullptr;
  return at.matches(at.c(), receiver) ? at.give(at.pc->stub->recipe.result) : Then::Miss;
}

PARALOX_FAST_PATH(SendSuper) {
  const Stub& stub = *at.pc->stub;
  Cell* cell = nullptr;
  if (!at.matches(at.window()[kHomeSlot], cell) || !at.c().toCell(cell) || cell->shape != stub.keys[1])
      [[unlikely]] {
    return Then::Miss;
  }
  return enterKnown(at, withReceiver(at), stub.recipe);
}

/// Calls a function from a slot. A method gets the receiver, which is in the window.
PARALOX_INLINE Then callFetched(Cursor& at, Value* window, Value callee, std::uint64_t argumentCount,
                                bool offersReceiver) {
  Cell* cell = nullptr;
  if (!callee.toCell(cell)) return Then::Miss;
  if (offersReceiver && entersDirectly(cell, argumentCount, true)) return enter(at, window, callee);
  if (entersDirectly(cell, argumentCount, false)) return enter(at, window + 1, callee);
  if (cell->kind != Kind::Bound) return Then::Miss;
  const Bound& bound = *static_cast<Bound*>(cell);
  if (!entersDirectly(bound.target.as(), argumentCount, true) || !fits(at, window)) return Then::Miss;
  window[kReceiverSlot] = bound.receiver;
  return enter(at, window, bound.target);
}

PARALOX_FAST_PATH(CallFunction) { return callFetched(at, at.window(), at.c(), at.pc->argumentCount, false); }

PARALOX_FAST_PATH(SendOwn) {
  Cell* receiver = nullptr;
  if (!at.matches(at.c(), receiver)) return Then::Miss;
  const Recipe& recipe = at.pc->stub->recipe;
  const Value callee = receiver->body()[recipe.word];
  if (recipe.shortcut == Shortcut::EnterFetched)
    return enter(at, withReceiver(at), callee, at.pc->entry, recipe.cost);
  return callFetched(at, withReceiver(at), callee, recipe.argumentCount, true);
}

/// Leaves the call in the window's first three registers, for a handler that can call out.
PARALOX_INLINE Then callNative(Value* window, Value callee, std::uint64_t argumentCount, bool hasReceiver) {
  window[0] = callee;
  window[1] = Value::fromBits(argumentCount);
  window[2] = Value::fromBits(hasReceiver ? 1 : 0);
  return Then::Native;
}

PARALOX_FAST_PATH(CallBuiltIn) {
  Cell* callee = nullptr;
  return at.matches(at.c(), callee) ? callNative(at.window(), at.c(), at.pc->argumentCount, false)
                                    : Then::Miss;
}

/// The commonest recipes in a table. The window holds the receiver, if there is one.
PARALOX_INLINE Then followCommon(Cursor& at, Value* window, const Stub* stub) {
  if (stub == nullptr) [[unlikely]]
    return Then::Miss;
  const Recipe& recipe = stub->recipe;
  if (recipe.shortcut == Shortcut::EnterKnown) [[likely]]
    return enter(at, window + recipe.frameOffset, recipe.source.constant, recipe.entry, recipe.cost);
  if (recipe.shortcut == Shortcut::Getter) return at.give(window[kReceiverSlot].as()->body()[recipe.word]);
  return recipe.shortcut == Shortcut::FixedResult ? at.give(recipe.result) : Then::Miss;
}

/// Gives the window the receiver that the recipe names.
PARALOX_INLINE void changeReceiver(Value* window, const Recipe& recipe) {
  const Value receiver = recipe.receiver->fetch(window);
  if (recipe.isReversed) window[kFirstArgument] = window[kReceiverSlot];
  window[kReceiverSlot] = receiver;
}

/// Any recipe with a shortcut. The window holds the callee or the receiver, or both.
PARALOX_INLINE Then follow(Cursor& at, Value* window, const Stub* stub) {
  if (stub == nullptr) return Then::Miss;
  const Recipe& recipe = stub->recipe;
  if (recipe.shortcut <= Shortcut::FixedResult) return followCommon(at, window, stub);
  if (recipe.shortcut == Shortcut::Construct) return construct(at, window, recipe, recipe.entry);
  if (recipe.shortcut == Shortcut::ConstructFlat) return constructFlat(at, window, recipe);
  if (recipe.shortcut == Shortcut::Native)
    return callNative(window, recipe.source.constant, recipe.argumentCount, recipe.frameOffset == 0);
  if (recipe.shortcut == Shortcut::None) return Then::Miss;
  const Value callee = recipe.source.fetch(window);
  if (recipe.shortcut == Shortcut::EnterOther) {
    if (!fits(at, window)) return Then::Miss;
    changeReceiver(window, recipe);
  }
  if (recipe.shortcut <= Shortcut::EnterOther)
    return enter(at, window + recipe.frameOffset, callee, recipe.entry, recipe.cost);
  return callFetched(at, window, callee, recipe.argumentCount, recipe.receiver.has_value());
}

PARALOX_FAST_PATH(SendAny) { return followCommon(at, withReceiver(at), at.probe(shapeIdOf(at.c()))); }

PARALOX_FAST_PATH(SendShared) {
  const Stub* stub = at.probe(shapeIdOf(at.c()));
  return stub != nullptr ? enterKnown(at, withReceiver(at), stub->recipe) : Then::Miss;
}

PARALOX_FAST_PATH(SendSuperShared) {
  const Stub* stub = at.probe(shapeIdOf(at.window()[kHomeSlot]), shapeIdOf(at.c()));
  return stub != nullptr ? enterKnown(at, withReceiver(at), stub->recipe) : Then::Miss;
}

PARALOX_FAST_PATH(SendGuarded) {
  return followCommon(at, withReceiver(at),
                      at.probe(shapeIdOf(at.c()), shapeIdOf(at.window()[kFirstArgument])));
}

PARALOX_INLINE const Stub* switchedStub(Cursor& at) {
  return at.probe(shapeIdOf(at.machine.switches.current.value), shapeIdOf(at.c()));
}

PARALOX_FAST_PATH(SendSwitched) { return followCommon(at, withReceiver(at), switchedStub(at)); }

/// The same for a plain call. The recipe for a function with annotations is to enter the callee itself.
PARALOX_INLINE Then followCall(Cursor& at, Value* window, const Stub* stub) {
  if (stub != nullptr && stub->recipe.shortcut == Shortcut::EnterFetched && stub->recipe.source.isCallee() &&
      !stub->recipe.receiver) [[unlikely]]
    return enter(at, window + 1, at.c(), stub->recipe.entry, stub->recipe.cost);
  return followCommon(at, window, stub);
}

PARALOX_FAST_PATH(CallGuarded) {
  Value* window = at.window();
  return followCall(at, window, at.probe(shapeIdOf(at.c()), shapeIdOf(window[kFirstArgument])));
}

PARALOX_FAST_PATH(CallGuarded2) {
  Value* window = at.window();
  const ShapeId first = shapeIdOf(window[kFirstArgument]);
  return followCall(at, window, at.probe(shapeIdOf(at.c()), first, shapeIdOf(window[kFirstArgument + 1])));
}

PARALOX_INLINE Then sendAny(Cursor& at) {
  Value* window = withReceiver(at);
  return follow(at, window, at.machine.caches.peek(*at.pc).stubs.findQuickly(window, at.machine.switches));
}

PARALOX_INLINE Then callAny(Cursor& at) {
  const Site* site = &at.machine.caches.peek(*at.pc);
  const std::uint64_t argumentCount = site->info.argumentCount;
  Value* window = at.window();
  Value callee = at.c();
  Cell* cell = nullptr;
  if (!callee.toCell(cell)) return Then::Miss;
  if (cell->kind >= Kind::Native && !site->isSettled) return Then::Miss;  // The slow path may quicken it.
  if (entersDirectly(cell, argumentCount, false)) return enter(at, window + 1, callee);
  if (cell->kind == Kind::Native) return callNative(window, callee, argumentCount, false);
  if (cell->kind == Kind::Bound) {
    window[kReceiverSlot] = static_cast<Bound*>(cell)->receiver;
    callee = static_cast<Bound*>(cell)->target;
    if (entersDirectly(callee.as(), argumentCount, true)) return enter(at, window, callee);
    site = site->valueSites[1].get();
    if (site == nullptr) return Then::Miss;
  }
  window[kCalleeSlot] = callee;
  return follow(at, window, site->stubs.findQuickly(window, at.machine.switches));
}

}  // namespace paralox::fast
