#include <optional>

#include "paralox/core/vm/builtin.hpp"
#include "paralox/core/vm/site.hpp"

namespace paralox {
namespace {

using Shortcut = Recipe::Shortcut;

/// The form that does this built-in's work on such a first argument.
std::optional<Quick> inlineForm(const Native& callee, ShapeId first, Op op, std::size_t count) {
  const std::string_view name = callee.builtin->name;
  const bool isSend = op == Op::Send;
  if (count != callee.builtin->required) return std::nullopt;
  if (first == baseShape(Kind::List) && name == "len")
    return isSend ? Quick::SendListLen : Quick::CallListLen;
  if (first == baseShape(Kind::List) && name == "push") return isSend ? Quick::SendPush : Quick::CallPush;
  if (isSend) return std::nullopt;
  if (first == baseShape(Kind::String) && name == "len") return Quick::CallTextLen;
  if (first != baseShape(Kind::Number)) return std::nullopt;
  if (name == "sqrt") return Quick::CallSqrt;
  if (name == "floor") return Quick::CallFloor;
  return name == "abs" ? std::optional(Quick::CallAbs) : std::nullopt;
}

std::optional<Quick> memberForm(Insn& insn, const Recipe& recipe) {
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
  const Stub& stub = site.stubs.only();
  const Recipe& recipe = stub.recipe;
  const Positions& positions = site.stubs.positions();
  insn.cache.shape = stub.keys[0];
  insn.stub = &stub;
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
  if (positions.size() > 1 || insn.op() == Op::GetMember) return std::nullopt;
  if (insn.op() == Op::Send) return sendForm(insn, site, stub);
  return insn.op() == Op::Call ? callForm(recipe) : memberForm(insn, recipe);
}

std::optional<Quick> formForTable(Insn& insn, const StubTable& stubs) {
  insn.cache.shape = stubs.mask();
  insn.table = stubs.buckets();
  const Positions& positions = stubs.positions();
  if (positions == Positions{kReceiverSlot}) {
    if (insn.op() == Op::GetField) return Quick::GetAnyOwn;
    if (insn.op() == Op::SetField) return Quick::SetAnyOwn;
    if (insn.op() == Op::Send) return Quick::SendAny;
  }
  if (positions == Positions{kCalleeSlot, kFirstArgument} && insn.op() == Op::Call) return Quick::CallGuarded;
  if (positions == Positions{kCalleeSlot, kFirstArgument, kFirstArgument + 1} && insn.op() == Op::Call)
    return Quick::CallGuarded2;
  return std::nullopt;
}

}  // namespace

void quicken(const Site& site) {
  if (site.insn == nullptr) return;
  Insn& insn = *site.insn;
  std::optional<Quick> form = site.stubs.size() == 1 ? formForOne(insn, site) : std::nullopt;
  if (!form && site.stubs.size() > 0) form = formForTable(insn, site.stubs);
  if (!form) insn.argumentCount = site.info.argumentCount;
  requicken(insn, form.value_or(unquickened(insn.op())));
}

void quickenBuiltIn(Site& site, const Native& callee, Value firstArgument) {
  site.hasMetBuiltIn = true;
  if (site.insn == nullptr || site.insn->quick != Quick::Call || site.stubs.size() > 0) return;
  if (const auto form = inlineForm(callee, shapeIdOf(firstArgument), Op::Call, site.info.argumentCount)) {
    site.insn->cache.shape = callee.shape;
    requicken(*site.insn, *form);
  }
}

}  // namespace paralox
