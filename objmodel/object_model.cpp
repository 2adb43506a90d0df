#include "paralox/objmodel/object_model.hpp"

#include <fmt/format.h>

#include "paralox/objmodel/orders.hpp"

namespace paralox {
namespace {

[[noreturn]] void wrongCount(std::size_t expected, std::size_t got) {
  throw RuntimeError(fmt::format("Expected {} arguments but got {}.", expected, got));
}

bool isBuiltInType(const Shape& shape) { return shape.type != nullptr && shape.type->isBuiltIn; }

}  // namespace

ObjectModel::ObjectModel(const Settings& settings, const MemberRules& rules)
    : memberRules_(rules),
      thisRule_(thisRule().in(settings)),
      depthFirst_(mroRule().in(settings) == ParentOrder::DepthFirst) {}

Plan ObjectModel::call(Query& query) const {
  const Holder callee = query.callee();
  if ((callee.kind() == Kind::Method || callee.kind() == Kind::Selector) && !query.hasReceiver()) {
    query.because("this", thisRule_ == ThisBinding::Explicit
                              ? "a plain call of an unbound method passes this as the first argument"
                              : "a plain call of an unbound method leaves this nil");
  }
  if (callee.shape().function != nullptr) return callFunction(query, callee);
  // A selector is what `o.m` gives where `m` is a generic function: a method that has yet to be chosen.
  if (callee.kind() == Kind::Selector) {
    return thisRule_ == ThisBinding::Explicit ? Plan::enter(callee.itself())
                                              : Plan::call(callee.itself(), query.nil());
  }
  if (isBuiltInType(callee.shape())) {
    throw RuntimeError(fmt::format("Can't call the built-in type {}.", callee.type()->name->text));
  }
  if (!isType(callee.shape())) throw RuntimeError("Can only call functions and classes.");
  return construct(query, callee);
}

Plan ObjectModel::callFunction(Query& query, const Holder& callee) const {
  const Function& function = *callee.shape().function;
  // A method's first parameter is `this`. A plain call has no receiver to put there, so it passes nil, unless
  // the rule is that the caller passes `this` by hand.
  std::optional<Holder> receiver;
  if (function.isMethod && query.hasReceiver()) {
    receiver = query.receiver();
  } else if (function.isMethod && thisRule_ != ThisBinding::Explicit) {
    receiver = query.nil();
  }
  const std::size_t first = receiver ? 1 : 0;
  if (function.parameters.size() - first != query.argumentCount()) {
    wrongCount(function.parameters.size() - first, query.argumentCount());
  }
  const std::vector<Type*>& annotations = callee.shape().annotations;
  for (std::size_t i = 0; i < annotations.size(); ++i) {
    if (annotations[i] == nullptr || query.isAny(annotations[i])) continue;
    const Holder value = i < first ? *receiver : query.argument(i - first);
    if (query.isa(value, *annotations[i])) continue;
    const ParameterInfo& parameter = function.parameters[i];
    throw RuntimeError(
        fmt::format("Parameter '{}' expects {} but got {}.", parameter.name,
                    annotations[i]->name != nullptr ? annotations[i]->name->text : parameter.annotation,
                    query.typeName(value)));
  }
  return Plan::enter(callee.itself(), receiver);
}

std::optional<Types> ObjectModel::linearize(std::span<const Types> orders) const {
  return depthFirst_ ? mergeDepthFirst(orders) : mergeByC3(orders);
}

Event::Reason ObjectModel::explainOrder() const {
  return {"mro", depthFirst_ ? "with several parents, all of the first one's line is searched before the next"
                             : "with several parents, each class is searched before any of its ancestors"};
}

std::optional<Holder> ObjectModel::binding(const Query& query, const Slot& slot, const Holder& self) const {
  const bool binds = thisRule_ == ThisBinding::Bound;
  if (query.explainsMethodIn(slot)) {
    query.because("this",
                  binds ? "reading a method binds it to its receiver" : "reading a method leaves it unbound");
  }
  return binds ? std::optional(self) : std::nullopt;
}

Plan ObjectModel::reading(Query& query, const Slot& slot) const {
  const Holder object = selfFor(query, slot);
  if (slot.is(Modifier::Get)) {
    query.because("", "reading a getter runs it");
    return Plan::enter(slot, object);
  }
  Plan plan = Plan::load(slot, binding(query, slot, object));
  if (slot.signature() != nullptr) return plan;
  if (const auto variable = Members(query, memberRules_).declaration())
    plan.annotation = variable->signature()->result;
  return plan;
}

Plan ObjectModel::calling(Query& query, const Slot& slot) const {
  Plan plan = Plan::call(slot, query.hasReceiver() ? std::optional(selfFor(query, slot)) : std::nullopt);
  plan.callsResult = slot.is(Modifier::Get);
  if (plan.callsResult) query.because("", "a getter runs first, and what it gives is called");
  return plan;
}

Plan ObjectModel::instantiate(Query& query, const Holder& type) const {
  const Holder object = query.newObject(Kind::Object, {&type, 1});
  return withVariables(query, object, Plan::create(object));
}

Plan ObjectModel::initializing(Query& query, Plan creation, const std::optional<Slot>& init) const {
  refusePrivateInit(query);
  if (init) return std::move(creation).then(calling(query, *init));
  requireNoArguments(query);
  return creation;
}

std::optional<Slot> ObjectModel::findAlong(const Order& order,
                                           std::optional<Slot> (Holder::*find)(const Name&) const,
                                           const Name& name) {
  for (const Holder& holder : order) {
    if (auto slot = (holder.*find)(name)) return slot;
  }
  return std::nullopt;
}

std::vector<ObjectModel::Candidate> ObjectModel::candidates(Query& query, const Name& name,
                                                            std::size_t /*spare*/) const {
  std::vector<Candidate> found;
  const Members members(query, memberRules_, name);
  for (const Holder& holder : query.hasReceiver() ? searchOrder(query) : Order{}) {
    if (const auto field = holder.field(name)) found.push_back({*field, true});
    for (const Slot& method : holder.methods(name)) {
      if (!Members::isAccessor(method) && members.counts(method, Members::Use::Read))
        found.push_back({method, true});
    }
  }
  return found;
}

Order ObjectModel::searchOrder(Query& query) {
  const Holder receiver = query.receiver();
  return query.isSuper() ? orderAfterHome(query, receiver) : query.order(receiver);
}

Order ObjectModel::orderAfterHome(Query& query, const Holder& receiver) {
  const Holder home = query.home();
  Order order = query.order(receiver);
  // A borrowed method may run on a receiver that is not of its class, so the home may be missing from it.
  return home.type() != nullptr && order.skipPast(*home.type()) ? order : query.ancestors(home);
}

void ObjectModel::checkParent(const Shape& parent) const {
  if (isBuiltInType(parent))
    throw RuntimeError("Superclass must be a class.", {"A built-in type can't be a parent."});
  if (!isType(parent)) throw RuntimeError("Superclass must be a class.");
}

std::vector<Holder> ObjectModel::parents(Query& query) const {
  std::vector<Holder> result;
  for (std::size_t i = 0; i < query.argumentCount(); ++i)
    checkParent(result.emplace_back(query.argument(i)).shape());
  return result;
}

Plan ObjectModel::writeOwn(Query& query) {
  const Holder object = query.receiver();
  const Function* variable = query.variable();
  if (object.kind() != Kind::Object && variable == nullptr) throw RuntimeError("Only instances have fields.");
  const Name& name =
      variable != nullptr && variable->modifiers.has(Modifier::Private) ? query.uniqueName() : query.name();
  const auto field = object.field(name);
  return field ? Plan::store(*field) : Plan::addField(&name);
}

std::optional<Plan> ObjectModel::sendToCollection(Query& query) {
  const Holder receiver = query.receiver();
  if (receiver.kind() != Kind::String && receiver.kind() != Kind::List && receiver.kind() != Kind::Map)
    return std::nullopt;
  const auto builtIn = query.builtIn(query.name());
  return builtIn ? std::optional(Plan::enter(builtIn->itself(), receiver)) : std::nullopt;
}

void ObjectModel::requireNoArguments(const Query& query) {
  if (query.argumentCount() != 0) wrongCount(0, query.argumentCount());
}

void ObjectModel::noSuchProperty(Query& query) {
  if (query.receiver().kind() != Kind::Object && !query.isSuper())
    throw RuntimeError::noAnswer(RuntimeError("Only instances have properties."));
  throw RuntimeError::noAnswer(RuntimeError::undefined(RuntimeError::Unknown::Member, query.name().text));
}

}  // namespace paralox
