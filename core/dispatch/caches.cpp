// What happens when a site has no stub for its operands: ask the model, make a recipe of its plan, keep that
// under the shapes that the model looked at, and rewrite the instruction to suit.

#include "paralox/core/dispatch/caches.hpp"

#include <algorithm>
#include <unordered_set>

#include "paralox/core/dispatch/shortcuts.hpp"

namespace paralox {

namespace {

/// 0 if the left operand is a constant.
Register leftRegisterOf(const Insn& insn, bool isSwapped) {
  const bool jumps = infoOf(insn.op()).jumps();
  if (!isSwapped) return jumps ? insn.a : insn.b;
  return jumps ? insn.b : insn.c;
}

}  // namespace

Caches::Caches(const QueryContext& context, CacheMode mode)
    : context_(context), state_(context.state), mode_(mode) {
  sites_.push_back(std::make_unique<Site>(SiteInfo{}, state_.names.pin("")));
}

Site& Caches::makeSite(const Insn& insn) {
  const Code& code = state_.program.codeAt(&insn);
  Insn& own = code.entry[code.indexOf(&insn)];
  own.cache.site = addSite(*insn.siteInfo, *insn.siteName, &own);
  sites_.back()->locate(code, insn);
  return *sites_.back();
}

std::uint32_t Caches::addSite(const SiteInfo& info, Name& name, Insn* insn) {
  state_.heap.addCode(price::kSite);
  sites_.push_back(std::make_unique<Site>(info, name, insn));
  return static_cast<std::uint32_t>(sites_.size() - 1);
}

Site& Caches::siteForOperator(Insn& insn) {
  if (insn.operatorSite != nullptr) return *insn.operatorSite;
  const Code& code = state_.program.codeAt(&insn);
  const Buffer<std::uint32_t>& swapped = code.function->swapped;
  const bool isSwapped = std::binary_search(swapped.begin(), swapped.end(), code.indexOf(&insn));
  Operator op = *operatorOf(insn.op());
  if (isSwapped && op == Operator::Less) op = Operator::Greater;
  if (isSwapped && op == Operator::LessEqual) op = Operator::GreaterEqual;
  const SiteInfo info{
      .question = Question::Operator,
      .argumentCount = static_cast<std::uint16_t>(op == Operator::SetIndex ? 2 : 1),
      .isOnThis = code.function->isMethod && leftRegisterOf(insn, isSwapped) == kFirstParameter};
  Site& site = *sites_[addSite(info, state_.names.pin(signOf(op)), &insn)];
  site.locate(code, insn);
  site.window = static_cast<Register>(code.function->frameSize);
  site.isSwapped = isSwapped;
  return *(insn.operatorSite = &site);
}

Site& Caches::siteForWord(Name& name, std::uint16_t argumentCount) {
  Site*& site = wordSites_[{&name, argumentCount}];
  if (site == nullptr) {
    site = sites_[addSite({.question = Question::Send, .argumentCount = argumentCount}, name, nullptr)].get();
    site->firstUse = state_.span();
  }
  return *site;
}

Site& Caches::sharedSite(const SiteInfo& info, Name& name, const Code& caller) {
  const Library* library = info.asksWholeModel ? nullptr : caller.library;
  Site*& site = sharedSites_[{library, &name, info.question, info.argumentCount}];
  if (site == nullptr) {
    site = sites_[addSite(info, state_.names.pin(name.text), nullptr)].get();
    site->code = &caller;
    site->library = library;
  }
  return *site;
}

Recipe Caches::recipeOnce(Site& site, Value* window) {
  ++site.lookUps.misses;
  Assumptions assumptions;
  return writeRecipe(context_, site, window, assumptions);
}

const Recipe& Caches::miss(Site& site, Value* window, std::optional<Recipe>& scratch) {
  ++(site.isTemporary ? *sites_[kNoSite] : site).lookUps.misses;
  const bool keeps = isOn() && !site.isTemporary;
  Assumptions assumptions;
  scratch = writeRecipe(context_, site, window, assumptions);
  if (!assumptions.isKept()) site.whyNotKept = assumptions.whyNotKept;
  if (!keeps || !assumptions.isKept()) return *scratch;
  const std::size_t reshaped = assumptions.reshaped.size();
  findShortcut(*this, site, window, *scratch, assumptions);
  // To look into the callee has changed some object's shape. The next try will find it so.
  if (assumptions.reshaped.size() != reshaped) return *(scratch = recipeOnce(site, window));
  if (scratch->entry != nullptr) quickenReturns(site, *scratch->entry[-1].code);
  auto& stub = state_.heap.make<Stub>(site, std::move(*scratch));
  stubs_.push_back(&stub);
  for (Validity* validity : assumptions.validities) validity->add(stub);
  if (mode_ == CacheMode::Mono) site.stubs.clear();
  site.stubs.add(stub, assumptions.operands, window);
  quicken(site);
  return stub.recipe;
}

bool Caches::hasLiveShapes(Stub& stub) const {
  const auto isLive = [&](ShapeId shape) { return shape == 0 || state_.heap.shape(shape).marked; };
  bool live = isLive(stub.recipe.shape);
  for (std::size_t i = 0; i < stub.site.stubs.positions().size(); ++i) live &= isLive(stub.key(i));
  return live;
}

void Caches::traceOwned(Tracer& tracer) {
  for (Stub* stub : stubs_) {
    Value source = stub->recipe.source.constant;  // A copy, as `survives` must find the old address.
    if (!stub->dead && stub->recipe.ownsSource && hasLiveShapes(*stub)) tracer.visit(source);
  }
}

bool Caches::survives(Stub& stub) const {
  bool live = hasLiveShapes(stub);
  stub.recipe.eachValue([&](Value& value) { live &= Tracer::survives(value); });
  return live;
}

void Caches::sweep() {
  std::unordered_set<Site*> thinned;
  std::erase_if(stubs_, [&](Stub* stub) {
    stub->marked = !stub->dead && survives(*stub);
    if (stub->marked) return false;
    stub->retire();
    thinned.insert(&stub->site);
    return true;
  });
  for (Site* site : thinned) {
    site->stubs.compact();
    quicken(*site);
  }
  for (const auto& site : sites_) forgetDeadCallee(*site, state_.heap);
}

}  // namespace paralox
