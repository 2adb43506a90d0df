#pragma once

#include "paralox/core/interpreter/fast/calls.hpp"
#include "paralox/core/vm/operators.hpp"

// Fast paths for the instructions that may call a function though no call is written: reads, writes and
// operators. The callee's frame starts past the caller's, after that of a relay if the instruction needs one.
namespace paralox::fast {

PARALOX_INLINE Value* windowAfter(Value* frame, const Code* relay) {
  return relay != nullptr ? frame + kRelayWindow : frame;
}

/// The operands are in the window that follows the relay's frame.
PARALOX_INLINE Then enterThrough(Cursor& at, Value* frame, const Code* relay, const Recipe& recipe,
                                 Insn* entry) {
  Value* window = windowAfter(frame, relay);
  if (!fits(at, window)) return Then::Miss;
  Value callee = recipe.source.constant;
  if (recipe.shortcut != Shortcut::EnterKnown) [[unlikely]] {
    if (recipe.shortcut != Shortcut::EnterFetched && recipe.shortcut != Shortcut::EnterOther)
      return Then::Miss;
    callee = recipe.source.fetch(window);
    changeReceiver(window, recipe);
  }
  if (relay != nullptr) {
    frame[kFirstParameter] = at.fp[at.pc->a];
    enter(at, frame, Value::nil(), relay->entry, 0);
  }
  return enter(at, window, callee, entry, recipe.cost);
}

template <Op kOp>
PARALOX_INLINE Then operate(Cursor& at) {
  Site* site = at.pc->operatorSite;
  if (site == nullptr) return Then::Miss;
  const Code* relay = relayFor(at.machine, kOp);
  if (infoOf(kOp).a != Operand::Out && relay == nullptr) __builtin_unreachable();
  Value* frame = at.fp + site->window;
  Value* window = windowAfter(frame, relay);
  placeOperands(kOp, *at.pc, at.fp, site->isSwapped, window);
  const Stub* stub = site->stubs.findQuickly(window);
  const Then then =
      stub != nullptr ? enterThrough(at, frame, relay, stub->recipe, stub->recipe.entry) : Then::Miss;
  if (then != Then::Miss) ++site->lookUps.count;
  return then;
}

template <Op kOp>
PARALOX_INLINE Then operateKnown(Cursor& at) {
  const Stub& stub = *at.pc->stub;
  Cell* receiver = nullptr;
  if (!at.b().toCell(receiver) || receiver->shape != stub.keys[0]) [[unlikely]]
    return Then::Miss;
  Site& site = *at.pc->operatorSite;
  Value* window = at.fp + site.window;
  if (!fits(at, window)) return Then::Miss;
  window[kReceiverSlot] = at.b();
  window[kFirstArgument] = infoOf(kOp).k != Operand::None ? at.k() : at.c();
  ++site.lookUps.count;
  return enter(at, window, stub.recipe.source.constant, stub.recipe.entry, stub.recipe.cost);
}

PARALOX_FAST_PATH(AddByCall) { return operateKnown<Op::Add>(at); }
PARALOX_FAST_PATH(SubtractByCall) { return operateKnown<Op::Subtract>(at); }
PARALOX_FAST_PATH(MultiplyByCall) { return operateKnown<Op::Multiply>(at); }
PARALOX_FAST_PATH(DivideByCall) { return operateKnown<Op::Divide>(at); }
PARALOX_FAST_PATH(AddKByCall) { return operateKnown<Op::AddK>(at); }
PARALOX_FAST_PATH(SubtractKByCall) { return operateKnown<Op::SubtractK>(at); }
PARALOX_FAST_PATH(MultiplyKByCall) { return operateKnown<Op::MultiplyK>(at); }
PARALOX_FAST_PATH(DivideKByCall) { return operateKnown<Op::DivideK>(at); }
PARALOX_FAST_PATH(GetItemByCall) { return operateKnown<Op::GetIndex>(at); }

PARALOX_FAST_PATH(Decide) {
  const bool holds = at.a().isTruthy();
  at.pc = callInstructionOf(at.fp);
  at.fp = callerOf(at.fp);
  return holds == isPositive(at.pc->op()) ? at.moveTo(at.pc->target, at.pc->c) : at.moveTo(at.pc + 1, 0);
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
  if (recipe.shortcut < Shortcut::LoadOwn) return enterThrough(at, window, nullptr, recipe, recipe.entry);
  if (recipe.shortcut > Shortcut::Load) return Then::Miss;
  const Value value = recipe.source.fetch(window);
  return recipe.receiver ? giveUnlessMethod(at, value) : at.give(value);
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
  Value* window = at.window() + kRelayWindow;
  window[kReceiverSlot] = at.c();
  window[kFirstArgument] = at.a();
  return enterThrough(at, at.window(), at.machine.routines.construct, recipe, recipe.entry);
}

PARALOX_INLINE Then getAny(Cursor& at) { return readBy(at, withReceiver(at), at.probe(shapeIdOf(at.c()))); }
PARALOX_INLINE Then setAny(Cursor& at) { return writeBy(at, at.probe(shapeIdOf(at.c()))); }

PARALOX_FAST_PATH(GetElsewhere) {
  Cell* receiver = nullptr;
  if (!at.matches(at.c(), receiver)) return Then::Miss;
  const Recipe& recipe = at.pc->stub->recipe;
  const Value value = recipe.source.fetch(withReceiver(at));
  return recipe.receiver ? giveUnlessMethod(at, value) : at.give(value);
}

PARALOX_FAST_PATH(GetByCall) { return execute<Quick::SendKnown>(at); }

PARALOX_FAST_PATH(SetByCall) {
  Cell* receiver = nullptr;
  if (!at.matches(at.c(), receiver)) return Then::Miss;
  const Code* relay = at.machine.routines.construct;
  if (relay == nullptr) __builtin_unreachable();
  at.window()[kRelayWindow + kReceiverSlot] = at.c();
  at.window()[kRelayWindow + kFirstArgument] = at.a();
  return enterThrough(at, at.window(), relay, at.pc->stub->recipe, at.pc->entry);
}

// The frame lies where it would behind a relay, so the stack overflows at the same depth either way.
PARALOX_FAST_PATH(SetByPlainCall) {
  Cell* receiver = nullptr;
  if (!at.matches(at.c(), receiver)) return Then::Miss;
  Value* window = at.window() + kRelayWindow;
  window[kReceiverSlot] = at.c();
  window[kFirstArgument] = at.a();
  return enterKnown(at, window, at.pc->stub->recipe);
}

PARALOX_FAST_PATH(SetGuarded) { return writeBy(at, at.probe(shapeIdOf(at.c()), shapeIdOf(at.a()))); }

PARALOX_INLINE const Stub* stubFor(Cursor& at, const Value* window) {
  return at.machine.caches.peek(*at.pc).stubs.findQuickly(window);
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
