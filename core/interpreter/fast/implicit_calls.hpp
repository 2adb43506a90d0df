#pragma once

#include "paralox/core/interpreter/fast/calls.hpp"
#include "paralox/core/vm/operators.hpp"

// Fast paths for the instructions that may call a function though no call is written: reads, writes and
// operators. The callee's frame starts past the caller's.
//
// A write or a jump has no register for a result. The slow path gives it a relay (vm/routines.hpp). These
// need none, since they enter only functions whose returns look at the caller (`quickenReturns`).
namespace paralox::fast {

/// The callee's frame lies where it would behind a relay, so the stack overflows at the same depth either
/// way.
PARALOX_INLINE Value* windowPast(Cursor& at, Register frameSize, Op op) {
  return at.fp + frameSize + (resultUseOf(op) == ResultUse::Store ? 0 : kRelayWindow);
}

PARALOX_INLINE Then leaveToAny(Cursor& at, Value result) {
  const ResultUse use = resultUseOf(callInstructionOf(at.fp)->quick);
  if (use == ResultUse::Store) [[unlikely]]
    return leave(at, result);
  at.pc = callInstructionOf(at.fp);
  at.fp = callerOf(at.fp);
  if (use != ResultUse::Drop && jumpsBy(use, result.isTruthy())) return at.jumpIf(true);
  return Then::Next;
}

PARALOX_FAST_PATH(ReturnToAny) { return leaveToAny(at, at.a()); }
PARALOX_FAST_PATH(ReturnKToAny) { return leaveToAny(at, at.k()); }
PARALOX_FAST_PATH(Decide) { return leaveToAny(at, at.a()); }

/// Enters a recipe's function, if it has one that is ready. The operands are in the window.
PARALOX_INLINE Then enterBy(Cursor& at, Value* window, const Recipe& recipe) {
  Value callee = recipe.source.constant;
  if (recipe.shortcut != Shortcut::EnterKnown) [[unlikely]] {
    if (recipe.shortcut != Shortcut::EnterFetched && recipe.shortcut != Shortcut::EnterOther)
      return Then::Miss;
    callee = recipe.source.fetch(window);
    changeReceiver(window, recipe);
  }
  return enter(at, window, callee, recipe.entry, recipe.cost);
}

/// An operator on whatever objects its site has a plan for.
template <Op kOp>
PARALOX_INLINE Then operate(Cursor& at) {
  Site* site = at.pc->operatorSite;
  if (site == nullptr) return Then::Miss;
  Value* window = windowPast(at, site->window, kOp);
  placeOperands(kOp, *at.pc, at.fp, site->isSwapped, window);
  const Stub* stub = site->stubs.findQuickly(window, at.machine.switches);
  const Then then = stub != nullptr ? enterBy(at, window, stub->recipe) : Then::Miss;
  if (then != Then::Miss) ++site->lookUps.count;
  return then;
}

/// An operator on the one case that its site has met. What it stands for is no matter by now, so `kLayout`
/// is any instruction that has its operands in the same places.
template <Op kLayout, bool kIsSwapped, OperatorCall::Way kWay>
PARALOX_INLINE Then operateKnown(Cursor& at) {
  constexpr OpInfo kInfo = infoOf(kLayout);
  const Value first = kInfo.jumps() ? at.a() : at.b();
  const Value second = kInfo.k != Operand::None ? at.k() : kInfo.jumps() ? at.b() : at.c();
  const Value left = kIsSwapped ? second : first;
  const Value right = kIsSwapped ? first : second;
  Site& site = *at.pc->operatorSite;
  const Stub& stub = *site.call.stub;
  Value* window = windowPast(at, site.window, kLayout);
  if (shapeIdOf(left) != stub.keys[0] ||
      (kWay != OperatorCall::Way::ByLeft && shapeIdOf(right) != stub.keys[1]) || !fits(at, window))
      [[unlikely]]
    return Then::Miss;
  if (kLayout == Op::SetIndex) window[kFirstArgument + 1] = at.a();
  window[kReceiverSlot] = kWay == OperatorCall::Way::Reversed ? right : left;
  window[kFirstArgument] = kWay == OperatorCall::Way::Reversed ? left : right;
  ++site.lookUps.count;
  return enter(at, window, stub.recipe.source.constant, site.call.entry, stub.recipe.cost);
}

PARALOX_INLINE Then load(Cursor& at, const Value* window, const Recipe& recipe) {
  const Value value = recipe.source.fetch(window);
  if (!recipe.isFor(value)) [[unlikely]]
    return Then::Miss;
  return recipe.receiver ? giveUnlessMethod(at, value) : at.give(value);
}

PARALOX_INLINE Value* setterWindow(Cursor& at) {
  Value* window = windowPast(at, at.pc->b, Op::SetField);
  window[kReceiverSlot] = at.c();
  window[kFirstArgument] = at.a();
  return window;
}

/// Any read whose recipe is cached, and allocates at most a bound method.
PARALOX_INLINE Then readBy(Cursor& at, Value* window, const Stub* stub) {
  if (stub == nullptr) return Then::Miss;
  const Recipe& recipe = stub->recipe;
  if (recipe.shortcut == Shortcut::BindKnown) {
    Cell* bound =
        bindMethod(at.c(), recipe.source.constant, [&heap = at.machine.heap](Kind kind, const auto& body) {
          Cell* cell = heap.tryAllocate(baseShape(kind), kind, 1 + body.size());
          for (std::size_t word = 0; cell != nullptr && word < body.size(); ++word)
            cell->body()[word] = body[word];
          return cell;
        });
    return bound != nullptr ? at.give(Value(bound)) : Then::Miss;
  }
  if (recipe.shortcut < Shortcut::LoadOwn) return enterBy(at, window, recipe);
  return recipe.shortcut <= Shortcut::Load ? load(at, window, recipe) : Then::Miss;
}

/// Any write to a slot in the receiver's cell or to one that exists, or any call of a setter.
PARALOX_INLINE Then writeBy(Cursor& at, const Stub* stub) {
  if (stub == nullptr) return Then::Miss;
  const Recipe& recipe = stub->recipe;
  if (recipe.shortcut == Shortcut::AddOwn) return addSlot(at, at.c().as(), recipe.word, recipe.shape);
  if (recipe.shortcut == Shortcut::StoreOwn)
    return at.store(at.c().as(), at.c().as()->body()[recipe.word], at.a());
  if (recipe.shortcut == Shortcut::Store) {
    const Location& target = recipe.source;
    Cell* object = (target.operand == Location::kConstant ? target.constant : at.c()).as();
    return at.store(target.address.owner(object), target.address.in(object), at.a());
  }
  if (at.pc->op() != Op::SetField) return Then::Miss;  // The other's window must stay as it is.
  return enterBy(at, setterWindow(at), recipe);
}

PARALOX_INLINE Then getAny(Cursor& at) { return readBy(at, withReceiver(at), at.probe(shapeIdOf(at.c()))); }
PARALOX_INLINE Then setAny(Cursor& at) { return writeBy(at, at.probe(shapeIdOf(at.c()))); }

PARALOX_FAST_PATH(GetElsewhere) {
  Cell* receiver = nullptr;
  return at.matches(at.c(), receiver) ? load(at, withReceiver(at), at.pc->stub->recipe) : Then::Miss;
}

PARALOX_FAST_PATH(GetByCall) { return execute<Quick::SendKnown>(at); }

PARALOX_FAST_PATH(SetByCall) {
  Cell* receiver = nullptr;
  return at.matches(at.c(), receiver) ? enterKnown(at, setterWindow(at), at.pc->stub->recipe) : Then::Miss;
}

PARALOX_FAST_PATH(GetSwitched) { return readBy(at, withReceiver(at), switchedStub(at)); }
PARALOX_FAST_PATH(SetSwitched) { return writeBy(at, switchedStub(at)); }
PARALOX_FAST_PATH(SetGuarded) { return writeBy(at, at.probe(shapeIdOf(at.c()), shapeIdOf(at.a()))); }

PARALOX_INLINE const Stub* stubFor(Cursor& at, Value* window) {
  return at.machine.caches.peek(*at.pc).stubs.findQuickly(window, at.machine.switches);
}

PARALOX_FAST_PATH(GetMember) {
  Value* window = withReceiver(at);
  return readBy(at, window, stubFor(at, window));
}

PARALOX_FAST_PATH(SetMember) { return writeBy(at, stubFor(at, withReceiver(at))); }

PARALOX_FAST_PATH(TypeOf) {
  const bool isCall = at.machine.caches.peek(*at.pc).info.question == Question::Call;
  at.window()[isCall ? kCalleeSlot : kReceiverSlot] = at.c();
  const Stub* stub = stubFor(at, at.window());
  return stub != nullptr ? at.give(stub->recipe.result) : Then::Miss;
}

}  // namespace paralox::fast
