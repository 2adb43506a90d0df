// Each function here that shows the model something also notes what must stay true for the answer to hold:
// the shape of an operand, or a `Validity` that a change will kill. The caches turn those notes into guards.

#include "paralox/core/model/query.hpp"

#include <algorithm>

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/model/query_context.hpp"
#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/state/generics.hpp"
#include "paralox/core/state/reporter.hpp"
#include "paralox/core/state/sizing.hpp"

namespace paralox {

Query::Query(const QueryContext& context, const QuerySite& site, Value* window, Assumptions& assumptions)
    : context_(context),
      state_(context.state),
      site_(site),
      window_(window),
      assumptions_(assumptions),
      reporter_(context.reporter),
      hasReceiver_(site.hasReceiver) {}

Question Query::question() const { return callee_ ? Question::Call : site_.info.question; }
const Name& Query::name() const { return *site_.name; }
const Name& Query::initName() const { return state_.initName; }
const Name& Query::nameFor(std::string_view text) const { return state_.names.intern(text); }
const Function* Query::enclosingMethod() const {
  return site_.code != nullptr ? site_.code->method : nullptr;
}
const Library* Query::library() const { return site_.library; }
const RunOptions& Query::options() const { return state_.options; }
void Query::spend(std::uint64_t steps) { state_.spend(static_cast<std::int64_t>(steps)); }
void Query::askEachTime(const char* why) { assumptions_.refuseToKeep(why); }
const char* Query::whyNotKept() const { return assumptions_.whyNotKept; }
bool Query::isSuper() const {
  return site_.info.hasHome && !callee_ && site_.info.question != Question::NewClass;
}
std::size_t Query::argumentCount() const { return parents_ ? parents_->size() : site_.info.argumentCount; }

Holder Query::operand(std::size_t position) {
  assumptions_.guard(position);
  return {shapeOf(state_.heap, window_[position]), window_[position], static_cast<int>(position), reporter_};
}

Holder Query::constant(Value value) const {
  return {shapeOf(state_.heap, value), value, Holder::kConstant, reporter_};
}

// The window has room for every operand, but one that the question lacks holds whatever was there before.
Holder Query::callee() {
  if (question() != Question::Call) return nil();
  return callee_ ? *callee_ : operand(kCalleeSlot);
}
Holder Query::receiver() {
  if (receiver_) return *receiver_;
  const bool creates = question() == Question::NewClass || question() == Question::NewLiteral;
  return hasReceiver_ && !creates ? operand(kReceiverSlot) : nil();
}
Holder Query::argument(std::size_t index) {
  if (parents_) return parents_->at(index);
  // A variable's initializer is passed as an argument, and not counted.
  const bool declares = question() == Question::DeclareVariable || question() == Question::EvaluateVariable;
  if (index >= argumentCount() + (declares ? 1 : 0)) return nil();
  return operand(isReversed_ ? kReceiverSlot : kFirstArgument + index);
}
Holder Query::home() { return site_.info.hasHome ? operand(kHomeSlot) : nil(); }
Holder Query::nil() const { return constant(Value::nil()); }

Lineage& Query::rely(Lineage& lineage) {
  auto& validities = assumptions_.validities;
  if (validities.empty() || validities.back() != &lineage.validity) validities.push_back(&lineage.validity);
  // Searches of a long order must cost steps, but not for each miss, or the cache mode would change the
  // count.
  constexpr std::size_t kItemsPerAncestor = 32;
  if (!lineage.ready) state_.spendOn(state_.hierarchy.prepare(lineage).depth * kItemsPerAncestor);
  return state_.hierarchy.require(lineage);
}

Order Query::orderFrom(std::optional<Holder> first, Lineage& lineage) {
  if (reporter_ != nullptr) {
    const auto joins = [](const Type* type) { return type->lineage->parents.size() > 1; };
    if (lineage.parents.size() > 1 || Ancestors(state_.hierarchy.prepare(lineage)).find(joins) != nullptr) {
      const Event::Reason reason = context_.model.explainOrder();
      because(reason.rule, reason.text);
    }
  }
  return {state_.heap, reporter_, first, Ancestors(rely(lineage))};
}

Order Query::order(const Holder& value) {
  return orderFrom(value.kind() == Kind::Object ? std::optional(value) : std::nullopt,
                   *value.shape().lineage);
}

Order Query::ancestors(const Holder& type) {
  return orderFrom({}, type.type() != nullptr ? *type.type()->lineage : *type.shape().lineage);
}

Order Query::lineOf(const Holder& type) {
  Hierarchy& hierarchy = state_.hierarchy;
  return isAny(type.type()) ? Order()
                            : orderFrom({}, hierarchy.childrenOf(hierarchy.typeOf(type.value_.as())));
}

bool Query::isAny(const Type* type) const { return type == &state_.hierarchy.builtIn(BuiltInType::Any); }

bool Query::isa(const Holder& value, const Type& type) {
  rely(*value.shape().lineage);
  return state_.hierarchy.isa(value.shape(), type);
}

std::string Query::typeName(const Holder& value) const { return state_.display.typeName(value.shape()); }

Holder Query::newObject(Kind kind, std::span<const Holder> parents) {
  Types types;
  for (const Holder& parent : parents) {
    if (parent.kind() != Kind::Object && parent.kind() != Kind::Class) {
      throw RuntimeError("Only an object or a class can be a parent.");
    }
    types.push_back(&state_.hierarchy.typeOf(parent.value_.as()));
  }
  Lineage& lineage = rely(state_.hierarchy.lineageOf(types));
  const Shape& shape =
      emptyShape(state_.heap, state_.hierarchy, kind, lineage, roomFor(state_.heap, site_.info, lineage));
  hasReceiver_ = true;
  receiver_ = Holder(shape, Value::unset(), kReceiverSlot, reporter_);
  return *receiver_;
}

Holder Query::nearestGeneric() { return site_.info.hasScope ? operand(kCalleeSlot) : topGeneric(name()); }

Holder Query::topGeneric(const Name& name) {
  Global& global = state_.globals.byName(name);
  assumptions_.validities.push_back(&global.name->validity);
  return constant(topLevelGeneric(state_, global));
}

std::optional<Holder> Query::outerGeneric(const Holder& generic) {
  if (isTopLevel(generic)) return std::nullopt;
  const Value outer = enclosingGeneric(state_, generic.value_);
  if (outer.isNil()) return topGeneric(*generic.shape().name);
  // That one is no operand, so no guard can cover it.
  askEachTime("the call goes on from one local generic function to another");
  return constant(outer);
}

bool Query::isPublished(const Name& name) {
  const Global& global = state_.globals.byName(name);
  assumptions_.validities.push_back(&global.name->validity);
  return global.published;
}

std::optional<Holder> Query::builtIn(const Name& name) const {
  const Global* global = state_.globals.find(name);
  if (global == nullptr || kindOf(global->builtIn) != Kind::Native) return std::nullopt;
  return constant(global->builtIn);
}

void Query::log(std::string_view text) const {
  // Machine code calls the built-ins for reflection without saying where it is.
  const bool reflects = question() == Question::Inspect || question() == Question::Clone;
  state_.host.printError(text, reflects ? 0 : state_.span().line);
}

void Query::because(std::string_view rule, std::string_view text) const {
  if (reporter_ != nullptr) reporter_->because(rule, text);
}

void Query::weigh(const Slot& method, Event::Candidate::Standing standing, std::string verdict) const {
  if (reporter_ == nullptr) return;
  const Holder& holder = method.holder;
  const Value function = method.index == Slot::kItself
                             ? holder.value_
                             : slotValue(state_.heap, holder.value_.as(), method.index);
  reporter_->weighed(function, holder.type() != nullptr ? holder.type()->name : nullptr, standing,
                     std::move(verdict));
}

bool Query::explainsMethodIn(const Slot& slot) const {
  if (reporter_ == nullptr) return false;
  if (slot.index == Slot::kItself) return true;
  const Value value = slotValue(state_.heap, slot.holder.value_.as(), slot.index);
  return value.isCell() && value.as()->isMethod();
}

bool Query::accepts(const Holder& builtIn, const Holder& value) {
  return builtIn.value_.as<Native>()->builtin->parameters.front().admits(value.kind());
}

}  // namespace paralox
