// Quickening: rewriting an instruction into a form made for what its site has seen. A read that has met one
// shape becomes "compare the shape, and load this word". Each form checks its own guess, so a wrong one only
// costs time.
//
// The collector quickens too, when a stub's closures may be gone. So nothing here may look into one.

#include <optional>

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/code/closures.hpp"
#include "paralox/core/dispatch/site.hpp"
#include "paralox/core/interpreter/handlers.hpp"

namespace paralox {
namespace {

using Shortcut = Recipe::Shortcut;

/// The form that does this built-in's work on such a first argument.
std::optional<Quick> inlineForm(const Native& callee, ShapeId first, Op op, std::size_t count) {
  if (count != callee.builtin->required) return std::nullopt;
  const bool isSend = op == Op::Send;
  const auto on = [&](Kind kind, Quick call, std::optional<Quick> send = std::nullopt) {
    return first != baseShape(kind) ? std::nullopt : isSend ? send : call;
  };
  switch (callee.builtin->intrinsic) {
    case Intrinsic::Len:
      return first == baseShape(Kind::String) ? on(Kind::String, Quick::CallTextLen)
                                              : on(Kind::List, Quick::CallListLen, Quick::SendListLen);
    case Intrinsic::Push: return on(Kind::List, Quick::CallPush, Quick::SendPush);
    case Intrinsic::Pop: return on(Kind::List, Quick::CallPop);
    case Intrinsic::Ord: return on(Kind::String, Quick::CallOrd);
    case Intrinsic::Min: return on(Kind::Number, Quick::CallMin);
    case Intrinsic::Max: return on(Kind::Number, Quick::CallMax);
    case Intrinsic::Sqrt: return on(Kind::Number, Quick::CallSqrt);
    case Intrinsic::Floor: return on(Kind::Number, Quick::CallFloor);
    case Intrinsic::Abs: return on(Kind::Number, Quick::CallAbs);
    case Intrinsic::Slice: return on(Kind::List, Quick::CallSlice);
    case Intrinsic::Compare:
      return first == baseShape(Kind::String) ? on(Kind::String, Quick::CallCompareText)
                                              : on(Kind::Number, Quick::CallCompare);
    case Intrinsic::TakeOrder: return on(Kind::List, Quick::CallTakeOrder);
    default: return std::nullopt;
  }
}

std::optional<Quick> memberForm(Insn& insn, const Recipe& recipe) {
  if (recipe.shortcut == Shortcut::EnterKnown)
    return insn.op() == Op::GetField ? Quick::GetByCall : Quick::SetByCall;
  if (recipe.shortcut == Shortcut::Load) return Quick::GetElsewhere;
  insn.field = {recipe.word, recipe.shape};
  switch (recipe.shortcut) {
    case Shortcut::LoadOwn: return Quick::GetOwn;
    case Shortcut::LoadOwnNoMethod: return Quick::GetOwnNoMethod;
    case Shortcut::StoreOwn: return Quick::SetOwn;
    case Shortcut::AddOwn: return Quick::AddOwn;
    default: return std::nullopt;
  }
}

std::optional<Quick> sendForm(Insn& insn, const Site& site, const Stub& stub) {
  const Recipe& recipe = stub.recipe;
  switch (recipe.shortcut) {
    case Shortcut::EnterKnown: return recipe.receiver ? std::optional(Quick::SendKnown) : std::nullopt;
    case Shortcut::FixedResult: return Quick::SendConstant;
    case Shortcut::Getter: insn.field = {recipe.word, 0}; return Quick::SendGetter;
    case Shortcut::EnterFetched:
    case Shortcut::CallFetched:
      return recipe.source.isInReceiver() && recipe.receiver ? std::optional(Quick::SendOwn) : std::nullopt;
    case Shortcut::Native:
      if (!recipe.receiver) return std::nullopt;
      return inlineForm(*recipe.source.constant.as<Native>(), stub.keys[0], Op::Send,
                        site.info.argumentCount + 1U);
    default: return std::nullopt;
  }
}

std::optional<Quick> callForm(const Recipe& recipe) {
  switch (recipe.shortcut) {
    case Shortcut::EnterKnown: return recipe.receiver ? std::nullopt : std::optional(Quick::CallKnown);
    case Shortcut::Construct: return Quick::Construct;
    case Shortcut::ConstructFlat: return Quick::ConstructFlat;
    default: return std::nullopt;
  }
}

std::optional<Quick> formForOne(Insn& insn, const Site& site) {
  const Stub& stub = site.stubs.any();
  const Recipe& recipe = stub.recipe;
  const Positions& positions = site.stubs.positions();
  insn.cache.shape = stub.keys[0];
  insn.stub = &stub;
  insn.entry = recipe.entry;
  if (insn.op() == Op::Create) {
    if (recipe.shortcut != Shortcut::ConstructFlat || !recipe.copies.empty()) return std::nullopt;
    if (positions.empty()) return Quick::CreateBare;
    return positions == Positions{kFirstArgument} ? std::optional(Quick::CreateChild) : std::nullopt;
  }
  if (insn.op() == Op::Send && positions == Positions{kHomeSlot, kReceiverSlot}) {
    return recipe.shortcut == Shortcut::EnterKnown && recipe.receiver ? std::optional(Quick::SendSuper)
                                                                      : std::nullopt;
  }
  if (insn.op() == Op::Call && recipe.shortcut == Shortcut::Native && !recipe.receiver &&
      positions == Positions{kCalleeSlot, kFirstArgument}) {
    return inlineForm(*recipe.source.constant.as<Native>(), stub.keys[1], Op::Call, site.info.argumentCount);
  }
  if (positions.size() > 1) return std::nullopt;
  if (insn.op() == Op::Send) return sendForm(insn, site, stub);
  return insn.op() == Op::Call ? callForm(recipe) : memberForm(insn, recipe);
}

/// The forms for several shapes with one outcome, which the processor can then start on at once.
std::optional<Quick> formForUniformTable(Insn& insn, const StubTable& stubs) {
  const Recipe& recipe = stubs.any().recipe;
  const bool byReceiver = stubs.positions() == Positions{kReceiverSlot};
  if (insn.op() == Op::Send && recipe.shortcut == Shortcut::EnterKnown && recipe.receiver) {
    insn.entry = recipe.entry;
    if (stubs.positions() == Positions{kHomeSlot, kReceiverSlot}) return Quick::SendSuperShared;
    return byReceiver ? std::optional(Quick::SendShared) : std::nullopt;
  }
  insn.field = {recipe.word, 0};
  if (!byReceiver) return std::nullopt;
  if (insn.op() == Op::GetField && recipe.shortcut == Shortcut::LoadOwn) return Quick::GetShared;
  return recipe.shortcut == Shortcut::StoreOwn ? std::optional(Quick::SetShared) : std::nullopt;
}

std::optional<Quick> formForTable(Insn& insn, const StubTable& stubs) {
  insn.cache.shape = stubs.mask();
  insn.table = stubs.buckets();
  if (const auto form = stubs.isUniform() ? formForUniformTable(insn, stubs) : std::nullopt) return form;
  const auto is = [&](Op op, const Positions& positions) {
    return insn.op() == op && stubs.positions() == positions;
  };
  if (is(Op::GetField, {kReceiverSlot})) return Quick::GetAnyOwn;
  if (is(Op::SetField, {kReceiverSlot})) return Quick::SetAnyOwn;
  if (is(Op::SetField, {kReceiverSlot, kFirstArgument})) return Quick::SetGuarded;
  if (is(Op::Send, {kSwitchesSlot, kReceiverSlot})) return Quick::SendSwitched;
  if (is(Op::GetField, {kSwitchesSlot, kReceiverSlot})) return Quick::GetSwitched;
  if (is(Op::SetField, {kSwitchesSlot, kReceiverSlot})) return Quick::SetSwitched;
  if (is(Op::Check, {kReceiverSlot, kFirstArgument})) return Quick::CheckAny;
  if (is(Op::Send, {kReceiverSlot})) return Quick::SendAny;
  if (is(Op::Send, {kReceiverSlot, kFirstArgument})) return Quick::SendGuarded;
  if (is(Op::Call, {kCalleeSlot, kFirstArgument})) return Quick::CallGuarded;
  if (is(Op::Call, {kCalleeSlot, kFirstArgument, kFirstArgument + 1})) return Quick::CallGuarded2;
  return std::nullopt;
}

OperatorCall operatorCallFor(const StubTable& stubs) {
  using Way = OperatorCall::Way;
  if (stubs.size() != 1) return {};
  const Stub& stub = stubs.any();
  const Recipe& recipe = stub.recipe;
  const bool byBoth = stubs.positions() == Positions{kReceiverSlot, kFirstArgument};
  if (recipe.shortcut == Shortcut::EnterKnown && (byBoth || stubs.positions() == Positions{kReceiverSlot}))
    return {&stub, recipe.entry, byBoth ? Way::ByBoth : Way::ByLeft};
  const bool isReversed = recipe.shortcut == Shortcut::EnterOther && recipe.isReversed && recipe.receiver &&
                          recipe.receiver->operand == kFirstArgument && !recipe.receiver->inSlot;
  if (!isReversed || !byBoth || !recipe.source.isConstant()) return {};
  return {&stub, recipe.entry, Way::Reversed};
}

}  // namespace

void quicken(Site& site) {
  if (site.insn == nullptr) return;
  Insn& insn = *site.insn;
  const Op op = insn.op();
  if (operatorOf(op)) {
    // It keeps its form, for numbers and lists. The call gets a handler that stands before that.
    site.call = operatorCallFor(site.stubs);
    return requicken(insn, insn.quick);
  }
  // These have one form, which goes to the site.
  if (op == Op::GetMember || op == Op::SetMember || op == Op::TypeOf) return;
  std::optional<Quick> form = site.stubs.size() == 1 ? formForOne(insn, site) : std::nullopt;
  if (!form && site.stubs.size() > 0) form = formForTable(insn, site.stubs);
  requicken(insn, form.value_or(unquickened(insn.op())));
}

// A plain return stores its result without a look at the caller. Only the functions that need that look get
// it, so that no other pays for it.
void quickenReturns(const Site& site, const Code& callee) {
  if (site.insn == nullptr || resultUseOf(site.insn->quick) == ResultUse::Store) return;
  // This runs at each miss. The returns all change at once, so the last of them tells if that has been done.
  for (std::size_t index = callee.size; index-- > 0;) {
    Insn& insn = callee.entry[index];
    if (insn.quick == Quick::ReturnToAny || insn.quick == Quick::ReturnKToAny) return;
    if (insn.quick == Quick::Return) requicken(insn, Quick::ReturnToAny);
    if (insn.quick == Quick::ReturnK) requicken(insn, Quick::ReturnKToAny);
  }
}

void quickenDirectCall(Site& site, const Cell* callee, const Value* window) {
  if (callee->kind < Kind::Native || site.isSettled || site.isTemporary) return;
  Insn& insn = *site.insn;
  const std::uint16_t count = site.info.argumentCount;
  const bool isFirst = insn.quick == Quick::Call;
  site.isSettled = true;
  if (site.stubs.size() > 0) return;
  if (callee->kind == Kind::Native) {
    const auto form = inlineForm(*static_cast<const Native*>(callee),
                                 count > 0 ? shapeIdOf(window[kFirstArgument]) : 0, Op::Call, count);
    insn.cache.shape = callee->shape;
    insn.argumentCount = count;
    requicken(insn, form.value_or(Quick::CallBuiltIn));
  } else if (entersDirectly(callee, count, false) && (isFirst || callee->shape == insn.cache.shape)) {
    site.isSettled = false;
    insn.cache.shape = callee->shape;
    insn.entry = codeOf(callee).entry;
    requicken(insn, Quick::CallClosure);
  } else {
    insn.argumentCount = count;
    requicken(insn, Quick::CallFunction);
  }
}

// A function with an annotated result has a shape for each type that its annotation has meant. Once that is
// collected, its number may go to any other shape.
void forgetDeadCallee(Site& site, Heap& heap) {
  if (site.insn != nullptr && site.insn->quick == Quick::CallClosure &&
      !heap.shape(site.insn->cache.shape).marked)
    requicken(*site.insn, Quick::Call);
}

}  // namespace paralox
