// Which hooks each question goes to, and how their answers become a plan.

#include "paralox/scripted/objects/inquiry.hpp"

#include <algorithm>

namespace paralox::scripted {

// Reading and calling by name

Plan Inquiry::read() {
  const Ask ask = asking("read", query_.name());
  const Plan plan = orMissing(ask, [&] {
    const Answer found = find(ask, true, false);
    if (found.isFalse) ObjectModel::noSuchProperty(query_);
    if (found.plan) return *found.plan;
    return bound(found.slot ? model_.reading(query_, *found.slot) : model_.read(query_), ask);
  });
  return intercepted(plan);
}

Plan Inquiry::bound(Plan plan, Ask ask) {
  if (plan.action != Plan::Action::Load && plan.action != Plan::Action::Select) return plan;
  ask.member = plan.slot;
  const Answer answer = consult(kBind, ask);
  if (!answer) return plan;
  // The base has given its reasons by now.
  if (query_.explains() && (answer.plan || query_.explainsMethodIn(*plan.slot)))
    query_.because("", kBind.title() + " overrides that" + (answer.isFalse ? ", and binds nothing" : ""));
  if (answer.plan) return *answer.plan;
  if (!answer.value && !answer.isFalse) answer.refuse("what to bind, false, a function");
  plan.receiver = answer.value;
  return plan;
}

Plan Inquiry::send() {
  const Ask ask = asking("call", query_.name());
  return withOwnVariables(intercepted(orMissing(ask, [&] {
    const Answer found = find(ask, true, true);
    if (found.isFalse) ObjectModel::noSuchProperty(query_);
    return found ? calling(found) : model_.send(query_);
  })));
}

Plan Inquiry::operate() {
  const Ask ask = asking("call", query_.name());
  return intercepted(orMissing(ask, [&] {
    // What the left operand lacks, the right one may have.
    const Answer found = find(ask, true, true);
    const bool isLeft = found.plan || (found.slot && !found.slot->is(Modifier::Right));
    return isLeft ? calling(found) : model_.operate(query_);
  }));
}

// Each script has its whole say before the one below it has any.
Inquiry::Answer Inquiry::find(const Ask& ask, bool looksUp, bool chooses) {
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    const Hooks& hooks = *layers_[layer];
    Answer found =
        looksUp ? consult(layer, query_.isSuper() && hooks.has(kNext) ? kNext : kLookup, ask) : Answer();
    if (!found && chooses && hooks.has(kChoose) && !model_.candidates(query_, *ask.name, 0).empty())
      found = consult(layer, kChoose, ask);
    if (found) return picked(found);
  }
  return {};
}

Plan Inquiry::calling(const Answer& answer) {
  return answer.plan ? *answer.plan : model_.calling(query_, *answer.slot);
}

Plan Inquiry::orMissing(const Ask& ask, const std::function<Plan()>& makePlan) {
  if (!has(kMissing)) return makePlan();
  try {
    return makePlan();
  } catch (const RuntimeError& error) {
    const Answer answer = error.isNoAnswer ? picked(consult(kMissing, ask)) : Answer();
    if (!answer || answer.isFalse) throw;
    return answer.slot && query_.question() == Question::Read
               ? bound(model_.reading(query_, *answer.slot), ask)
               : calling(answer);
  }
}

// Calling a value

Plan Inquiry::call() {
  const Holder callee = query_.callee();
  if (callee.kind() == Kind::Generic) return intercepted(callGeneric(*callee.shape().name));
  if (const Function* function = callee.shape().function)
    return function->isMarkedByModel() && !query_.site().passesThis ? callMarked(callee)
                                                                    : model_.call(query_);
  if (callee.kind() == Kind::Selector) return model_.call(query_);

  const Answer answer =
      picked(consult(kCall, {"call", &query_.nameFor(kCallSign), callee, query_.argumentCount(), {}, false}));
  if (answer.isFalse) throw RuntimeError("Can only call functions and classes.");
  if (answer) return answer.plan ? *answer.plan : Plan::call(*answer.slot, callee);
  const bool isBuiltIn = callee.type() != nullptr && callee.type()->isBuiltIn;
  return model_.isType(callee.shape()) && !isBuiltIn ? withOwnVariables(intercepted(construct(callee)))
                                                     : model_.call(query_);
}

Plan Inquiry::callGeneric(const Name& name) {
  const Ask ask = asking("call", name);
  return orMissing(ask, [&] {
    const Answer chosen = find(ask, false, true);
    if (chosen.isFalse)
      throw RuntimeError::noAnswer(RuntimeError("No method '" + name.text + "' for these arguments."));
    return chosen ? calling(chosen) : model_.call(query_);
  });
}

Plan Inquiry::callMarked(const Holder& function) {
  Ask ask = asking("call", query_.nameFor(function.shape().function->name));
  ask.member = function.itself();
  const std::optional<Plan> plan = wrapping(ask);
  return plan ? *plan : model_.call(query_);
}

std::optional<Plan> Inquiry::wrapping(const Ask& ask) {
  const Answer answer = consult(kCall, ask);
  if (answer && !answer.plan) answer.refuse("a function, what 'calling' gives");
  return answer && answer.plan->action == Plan::Action::Enter && isSame(answer.plan->slot, ask.member)
             ? std::nullopt
             : answer.plan;
}

// The core asks about the call of a marked function, but not when a plan enters it, as one for a getter or a
// multimethod does.
Plan Inquiry::intercepted(Plan plan) {
  const Function* function = plan.action == Plan::Action::Enter ? plan.slot->function() : nullptr;
  if (function == nullptr || !function->isMarkedByModel() || plan.isReversed || plan.callsResult ||
      isForHook_)
    return plan;
  const Ask ask{
      "call",        &query_.nameFor(function->name),
      plan.receiver, query_.argumentCount(),
      plan.slot,     plan.receiver && query_.hasReceiver() && plan.receiver->isSameAs(query_.receiver())};
  const std::optional<Plan> wrapper = wrapping(ask);
  if (!wrapper) return plan;
  plan.action = wrapper->action;
  plan.slot = wrapper->slot;
  plan.receiver = wrapper->receiver;
  plan.receiverSlot = wrapper->receiverSlot;
  plan.fitsArguments = false;
  return plan;
}

Plan Inquiry::construct(const Holder& type) {
  if (!has(kConstruct) && !has(kLookup) && !has(kChoose)) return model_.call(query_);
  Plan creation = model_.instantiate(query_, type);
  const Ask ask = asking("construct", query_.initName());
  Answer init = picked(consult(kConstruct, ask));
  if (init.plan && init.plan->action == Plan::Action::Enter) return std::move(creation).thenGive(*init.plan);
  if (!init) init = find(ask, true, true);
  if (!init) return model_.call(query_);
  if (!init.isFalse) return std::move(creation).then(calling(init));
  ObjectModel::requireNoArguments(query_);
  return creation;
}

// Writing and declaring

Plan Inquiry::write() {
  const auto plan = store(kWrite, asking("write", query_.name()));
  return intercepted(plan ? *plan : model_.write(query_));
}

Plan Inquiry::define() {
  // A private variable's field has a name that no hook could give it.
  if (!has(kDefine) || (query_.variable() != nullptr && query_.variable()->modifiers.has(Modifier::Private)))
    return model_.define(query_);
  Ask ask = asking(query_.question() == Question::DefineMethod ? "method" : "field", query_.name());
  ask.member = definedMember();
  const auto plan = store(kDefine, ask);
  return plan ? *plan : model_.define(query_);
}

std::optional<Slot> Inquiry::definedMember() {
  if (query_.question() == Question::DefineMethod) return query_.argument(0).itself();
  if (query_.variable() == nullptr) return std::nullopt;
  const Holder receiver = query_.receiver();
  for (const Holder& holder :
       receiver.kind() == Kind::Class ? query_.lineOf(receiver) : query_.order(receiver)) {
    for (const Slot& variable : holder.variables(query_.name())) {
      if (variable.function() == query_.variable()) return variable;
    }
  }
  return std::nullopt;
}

std::optional<Plan> Inquiry::store(const Hook& hook, const Ask& ask) {
  const Answer answer = consult(hook, ask);
  if (!answer || answer.plan) return answer.plan;
  if (answer.slot && answer.slot->signature() == nullptr) return Plan::store(*answer.slot);
  if (answer.slot && answer.slot->is(Modifier::Set)) return model_.calling(query_, *answer.slot);
  if (const Type* type = query_.receiver().type(); type != nullptr && type->isBuiltIn)
    throw RuntimeError("Can't change the built-in type " + type->name->text + ".");
  if (answer.text == "field") {
    const auto own = query_.receiver().field(query_.name());
    return own ? Plan::store(*own) : Plan::addField();
  }
  if (answer.text != "method") answer.refuse(R"(a field's slot, "field", "method", a function)");
  if (query_.argument(0).shape().function == nullptr) throw RuntimeError("Only a function can be a method.");
  return model_.addingMethod();
}

Plan Inquiry::create() {
  const char* kind = query_.question() == Question::NewClass ? "class" : "literal";
  if (const Answer answer = consult(kInherit, {kind, &query_.name(), {}, query_.argumentCount()})) {
    if (!answer.list) answer.refuse("a list of the mirrors of classes or prototypes");
    query_.replaceParents(*answer.list);
  }
  return model_.create(query_);
}

Inquiry::Owner Inquiry::ownerOf(const Slot& variable, const Holder& holder, const Name& name) {
  const Answer answer = consult(kDeclare, {"variable", &name, holder, 0, variable, false});
  if (!answer) return Owner::AsTheBaseSays;
  if (answer.isFalse) return Owner::Nobody;
  if (answer.text != "class" && answer.text != "instance") answer.refuse(R"("class", "instance", false)");
  // A literal is its own only instance.
  return answer.text == "instance" && Members::isClass(holder) ? Owner::Instance : Owner::Class;
}

Plan Inquiry::declare() {
  if (query_.question() != Question::EvaluateVariable || !has(kDeclare)) return model_.declare(query_);
  const Slot initializer = query_.argument(0).itself();
  switch (ownerOf(initializer, query_.receiver(), query_.name())) {
    case Owner::AsTheBaseSays: return model_.declare(query_);
    case Owner::Class: return Plan::enter(initializer, query_.receiver());
    default: return Plan::nothing();
  }
}

// The base has listed the initializers that run on a new object, in the construction or around `super.init`.
Plan Inquiry::withOwnVariables(Plan plan) {
  if (!has(kDeclare)) return plan;
  const auto isNotForInstances = [&](const Plan::Step& step) {
    if (step.slot.function() == nullptr || !step.slot.function()->isVariable) return false;
    const Owner owner = ownerOf(step.slot, step.slot.holder, query_.nameFor(step.slot.function()->name));
    return owner == Owner::Class || owner == Owner::Nobody;
  };
  std::erase_if(plan.before, isNotForInstances);
  std::erase_if(plan.after, isNotForInstances);
  std::vector<Plan::Step> added;
  for (const Holder& holder : plan.created ? query_.ancestors(*plan.created) : Order()) {
    auto place = added.begin();
    for (const Slot& variable : holder.variables()) {
      if ((Members::isStatic(variable) || model_.memberRules().sharesFields) &&
          ownerOf(variable, holder, variable.name()) == Owner::Instance)
        place = std::next(added.insert(place, {variable}));
    }
  }
  plan.before.insert(plan.before.begin(), added.begin(), added.end());
  return plan;
}

bool Inquiry::reflects(const Slot& slot) {
  const char* kind = query_.question() == Question::Clone ? "clone" : "inspect";
  const Answer answer =
      consult(kReflect, {kind, &query_.name(), query_.receiver(), query_.argumentCount(), slot});
  return answer ? !answer.isFalse : model_.reflects(query_, slot);
}

}  // namespace paralox::scripted
