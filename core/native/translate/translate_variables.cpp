// Variables of every kind, and closures.

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

constexpr std::size_t kMostInlineCaptures = 32;

}  // namespace

Alias Translator::aliasOf(const Global& global) {
  return kFirstGlobal + scramble(reinterpret_cast<std::uintptr_t>(&global)) % (64 - kFirstGlobal);
}

void Translator::variable() {
  const bool capturesAreFixed = !frame_->outline.assignsCaptures;
  switch (insn().op()) {
    case Op::Move: return give(b());
    case Op::LoadConstant: return give(constant(insn().constant));
    case Op::GetGlobal:
    case Op::PeekGlobal: return getGlobal();
    case Op::SetGlobal: return setGlobal();
    case Op::BindDynamic:
      callHelper(helpers::bind, {address(insn().global), a(), frameAddress(frameBase)}, kNil,
                 only(aliasOf(*insn().global)));
      return next();
    case Op::UnbindDynamic: callHelper(helpers::unbind, {raw(insn().c)}, kNil, kAllGlobals); return next();
    case Op::Turn: return turn();
    case Op::TurnBack: return turnBack();
    case Op::NewBox: {
      Node* box = newCell(baseShape(Kind::Box), Kind::Box, 1);
      storeWord(box, 0, kBoxes, b());
      return give(box);
    }
    case Op::GetBox: return give(loadWord(b(), 0, kBoxes));
    case Op::SetBox: storeWord(a(), 0, kBoxes, b()); return next();
    case Op::GetCapture: return give(capture(get(kClosureRegister), insn().c, capturesAreFixed));
    case Op::SetCapture: storeWord(get(kClosureRegister), 1 + insn().c, kCaptures, a()); return next();
    case Op::GetCaptureOf: return give(capture(b(), insn().c, false));
    case Op::GetOuter:
    case Op::SetOuter: return outerVariable();
    case Op::CheckDefined: require(!isSame(a(), constant(Value::unset())), Reason::Type); return next();
    case Op::Closure: return makeClosure();
    default: return interpret();
  }
}

void Translator::getGlobal() {
  Global& global = *insn().global;
  const bool staysSet = !global.isBound && !global.value.isUnset();
  if (staysSet) rely(global.watched);
  if (staysSet && !global.isAssigned) return give(constant(global.value));
  Node* value =
      load({address(&global.value), 0, aliasOf(global)}, Rep::Tagged, staysSet ? allBut(kUnset) : kAny);
  if (insn().op() == Op::GetGlobal) require(!isSame(value, constant(Value::unset())), Reason::Type);
  give(value);
}

void Translator::setGlobal() {
  Global& global = *insn().global;
  if (global.declared && !global.isBound) {
    rely(global.watched);
  } else {
    Node* declared = load({address(&global.declared), 0, kVolatile, nullptr, sizeof(bool)}, Rep::Int, kInt);
    require(!compare(Test::Same, declared, integer(0)), Reason::Type);
  }
  store({address(&global.value), 0, aliasOf(global)}, a());
  next();
}

Node* Translator::capture(Node* closure, std::uint32_t index, bool isFixed) {
  if (isFixed && closure->isConstant()) return constant(closure->value().as<Closure>()->captures()[index]);
  return loadWord(closure, 1 + index, kCaptures);
}

void Translator::makeClosure() {
  const Code& code = *insn().code;
  if (code.captures.size() > kMostInlineCaptures) return interpret();
  Node* closure = newCell(code.closureShape, code.closureKind, 1 + code.captures.size());
  storeWord(closure, 0, kCaptures, address(code.entry));
  // It may capture itself.
  write(frameBase + insn().a, closure);
  std::uint32_t word = 1;
  for (const CaptureSource source : code.captures) {
    storeWord(closure, word++, kCaptures,
              source.isCapture
                  ? capture(get(kClosureRegister), source.index, !frame_->outline.assignsCaptures)
                  : get(source.index));
  }
  next();
}

/// The address of a declarer's frame: a `FrameAddress` if that frame is part of this code.
Node* Translator::declarer(unsigned hops) {
  Node* frame = frameAddress(frameBase);
  for (; hops > 0; --hops) {
    const bool isOurs = frame->op == Ir::FrameAddress;
    Node* link = isOurs ? read(static_cast<std::uint32_t>(frame->imm)) : load({frame, 0, kTimeless});
    frame = isOurs && link->isConstant() ? frameAddress(static_cast<std::uint32_t>(frame->imm - link->imm))
                                         : compute(Ir::FrameBelow, Rep::Raw, frame, link);
  }
  return frame;
}

void Translator::outerVariable() {
  Node* frame = declarer(insn().c);
  const bool reads = insn().op() == Op::GetOuter;
  if (frame->op == Ir::FrameAddress) {
    const auto slot = static_cast<std::uint32_t>(frame->imm + insn().b);
    if (reads) return give(read(slot));
    write(slot, a());
  } else {
    const Place place{frame, std::int64_t{insn().b} * std::int64_t{sizeof(Value)}, kBoxes};
    if (reads) return give(load(place));
    store(place, a());
  }
  next();
}

}  // namespace paralox::native
