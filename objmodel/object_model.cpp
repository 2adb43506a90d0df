#include "paralox/objmodel/object_model.hpp"

#include <fmt/format.h>

#include "paralox/objmodel/construction.hpp"
#include "paralox/objmodel/orders.hpp"

namespace paralox {
namespace {

/// `Base.init(this, x)`, which a Lua programmer writes with a dot and not a colon.
bool isThisByHand(Query& query, const Function& method) {
  return method.isMethod && !method.modifiers.has(Modifier::Static) &&
         method.parameters.size() == query.argumentCount() && Members::isClass(query.receiver());
}

/// Whether a plain call of a method has `this` for its first argument.
bool passesThis(const Query& query, const MemberRules& rules) {
  return query.site().passesThis || rules.thisBinding >= ThisBinding::Explicit;
}

bool isBuiltInType(const Shape& shape) { return shape.type != nullptr && shape.type->isBuiltIn; }

}  // namespace

ObjectModel::ObjectModel(const MemberRules& rules) : memberRules_(rules) {}

Plan ObjectModel::call(Query& query) const {
  const Holder callee = query.callee();
  if ((callee.kind() == Kind::Method || callee.kind() == Kind::Selector) && !query.hasReceiver()) {
    query.because("this", passesThis(query, memberRules_)
                              ? "a plain call of an unbound method passes this as the first argument"
                              : "a plain call of an unbound method leaves this nil");
  }
  if (callee.shape().function != nullptr) return callFunction(query, callee);
  // A selector is what `o.m` gives where `m` is a generic function: a method that has yet to be chosen.
  if (callee.kind() == Kind::Selector) {
    return passesThis(query, memberRules_) ? Plan::enter(callee.itself())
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
  if (query.hasReceiver() && memberRules_.thisBinding == ThisBinding::Explicit &&
      isThisByHand(query, function)) {
    query.because("this", "a call on a class that has an argument for this passes no receiver");
  } else if (query.hasReceiver() &&
             (function.isMethod || memberRules_.thisBinding == ThisBinding::Descriptor)) {
    receiver = query.receiver();
  } else if (function.isMethod && !passesThis(query, memberRules_)) {
    receiver = query.nil();
  }
  const std::size_t first = receiver ? 1 : 0;
  const bool fits = function.parameters.size() == first + query.argumentCount();
  if (!fits) {
    query.because("arity", memberRules_.fitsArguments
                               ? "extra arguments are dropped, and missing ones are nil"
                               : "a call needs one argument for each parameter");
    // A function without parameters that is bound all the same has no room even for its receiver.
    if (function.parameters.size() < first) wrongCount(0, first + query.argumentCount());
    // With nil for `this` it would fail at once, and the count says better why.
    const bool lacksThis = function.startsWithThis && first + query.argumentCount() == 0;
    // The program did not write the `this` that a model's code passes on, so the message leaves it out.
    const std::size_t passedOn =
        query.site().passesThis && function.isMethod && query.argumentCount() > 0 ? 1 : 0;
    if (!memberRules_.fitsArguments || lacksThis)
      wrongCount(function.parameters.size() - first - passedOn, query.argumentCount() - passedOn);
  }
  const std::vector<Type*>& annotations = callee.shape().annotations;
  for (std::size_t i = 0; i < annotations.size(); ++i) {
    if (annotations[i] == nullptr || query.isAny(annotations[i])) continue;
    const Holder value = i < first                           ? *receiver
                         : i - first < query.argumentCount() ? query.argument(i - first)
                                                             : query.nil();
    if (query.isa(value, *annotations[i]) || (admitsNil() && value.kind() == Kind::Nil)) continue;
    const ParameterInfo& parameter = function.parameters[i];
    wrongType(
        fmt::format("Parameter '{}'", parameter.name),
        annotations[i]->name != nullptr ? annotations[i]->name->text : std::string(parameter.annotation),
        query.typeName(value));
  }
  Plan plan = Plan::enter(callee.itself(), receiver);
  plan.fitsArguments = !fits;
  return plan;
}

std::optional<Types> ObjectModel::linearize(std::span<const Types> orders) const {
  switch (memberRules_.order) {
    case ParentOrder::C3: return mergeByC3(orders);
    case ParentOrder::Clos: return mergeAsClos(orders);
    case ParentOrder::Mixins: return mergeAsMixins(orders);
    default: return mergeDepthFirst(orders);
  }
}

Event::Reason ObjectModel::explainOrder() const {
  switch (memberRules_.order) {
    case ParentOrder::C3:
      return {"mro", "with several parents, each class is searched before any of its ancestors"};
    case ParentOrder::Clos:
      return {"mro", "with several parents, each class comes before its parents, and those as listed"};
    case ParentOrder::Mixins:
      return {"mro", "with several parents, the last is searched first, and the first last"};
    case ParentOrder::Unordered: return {"mro", "with several parents, none comes before another"};
    default: return {"mro", "with several parents, all of the first one's line is searched before the next"};
  }
}

/// In Python it is where a function is found that binds it, and not how it is declared.
bool ObjectModel::bindsAsDescriptor(Query& query, const Slot& slot) const {
  if (Members::isStatic(slot)) return true;
  return !Members::isClass(query.receiver()) &&
         (slot.signature() != nullptr || !slot.holder.isSameAs(query.receiver()));
}

std::optional<Holder> ObjectModel::binding(Query& query, const Slot& slot, const Holder& self) const {
  const ThisBinding rule = memberRules_.thisBinding;
  const bool binds =
      rule == ThisBinding::Descriptor ? bindsAsDescriptor(query, slot) : rule == ThisBinding::Bound;
  const bool isKept = !binds && rule != ThisBinding::Descriptor && query.site().isForCall;
  if (query.explainsMethodIn(slot)) {
    query.because(isKept ? "grouping" : "this", isKept
                                                    ? "a method that is read to be called keeps its receiver"
                                                : binds ? "reading a method binds it to its receiver"
                                                        : "reading a method leaves it unbound");
  }
  return binds || isKept ? std::optional(self) : std::nullopt;
}

Slot ObjectModel::pastHoles(Query& query, const Slot& found) const {
  const bool isSought = query.question() == Question::Read || query.question() == Question::Send;
  return memberRules_.missing == MemberRules::Missing::Hole && isSought && found.signature() == nullptr
             ? Members(query, memberRules_).pastHoles(found)
             : found;
}

Plan ObjectModel::reading(Query& query, const Slot& found) const {
  const Slot slot = pastHoles(query, found);
  const Holder object = selfFor(query, slot);
  if (slot.is(Modifier::Get)) {
    query.because("", "reading a getter runs it");
    return Plan::enter(slot, object);
  }
  Plan plan = Plan::load(slot, binding(query, slot, object));
  if (slot.signature() != nullptr) return plan;
  if (const Members members(query, memberRules_); members.declaration())
    plan.annotation = members.declaration()->signature()->result;
  if (memberRules_.thisBinding == ThisBinding::Descriptor && plan.receiver)
    plan.bindsAnyFunction = query.holds(slot, Kind::Closure);
  return plan;
}

Plan ObjectModel::calling(Query& query, const Slot& found) const {
  const Slot slot = pastHoles(query, found);
  Plan plan = Plan::call(slot, query.hasReceiver() ? std::optional(selfFor(query, slot)) : std::nullopt);
  plan.callsResult = slot.is(Modifier::Get);
  if (plan.callsResult) query.because("", "a getter runs first, and what it gives is called");
  if (memberRules_.thisBinding != ThisBinding::Descriptor || !plan.receiver || plan.callsResult) return plan;
  const bool binds = bindsAsDescriptor(query, slot);
  if (!binds && query.explainsMethodIn(slot))
    query.because("this", "only a function that an instance finds in its class gets the instance");
  if (!binds) return Plan::call(slot);
  if (slot.signature() != nullptr || query.valueIn(slot).kind() != Kind::Closure) return plan;
  query.because("this",
                "any function that an instance finds in its class gets the instance as its first argument");
  return callFunction(query, query.valueIn(slot));
}

Plan ObjectModel::instantiate(Query& query, const Holder& type) const {
  const Holder object = query.newObject(Kind::Object, {&type, 1});
  return withVariables(query, Plan::create(object));
}

Plan ObjectModel::initializing(Query& query, Plan creation, const std::optional<Slot>& init) const {
  refusePrivateInit(query);
  if (!init && !memberRules_.fitsArguments) requireNoArguments(query);
  if (init) creation = std::move(creation).then(calling(query, *init));
  return Construction(query, memberRules_).aroundFirstInit(std::move(creation), init);
}

bool ObjectModel::isSuperInit(const Query& query) {
  const Function* method = query.enclosingMethod();
  return query.isSuper() && &query.name() == &query.initName() && method != nullptr && method->isInitializer;
}

Plan ObjectModel::initializingParents(Query& query, const std::optional<Slot>& init) const {
  if (!init) {
    query.because("root", memberRules_.hasRoot ? "above all classes there is an init that does nothing"
                                               : "no parent has an init");
    if (!memberRules_.hasRoot) noSuchProperty(query);
    if (!memberRules_.fitsArguments) requireNoArguments(query);
  }
  return Construction(query, memberRules_)
      .aroundSuperInit(init ? calling(query, *init) : Plan::nothing(), init);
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

void ObjectModel::wrongCount(std::size_t expected, std::size_t got) {
  throw RuntimeError(fmt::format("Expected {} arguments but got {}.", expected, got));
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
