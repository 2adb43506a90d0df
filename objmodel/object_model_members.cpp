// What all models do with a `var` in a class, an accessor, an operator and an annotation. members.cpp finds
// them, and this file makes the plans.

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/objmodel/object_model.hpp"

namespace paralox {

using Use = Members::Use;

// Variables

// A variable's value comes from a method, its initializer, which ends by defining the field on its receiver.
// So to run it on the class makes one field for all, and to run it on each new instance makes one for each.
Plan ObjectModel::declare(Query& query) const {
  if (query.question() == Question::DeclareVariable) return Plan::addMethod();
  const Slot initializer = query.argument(0).itself();
  const bool isForInstances = Members::isClass(query.receiver()) && !initializer.is(Modifier::Static);
  if (isForInstances && !memberRules_.sharesFields) return Plan::nothing();
  return Plan::enter(initializer, query.receiver());
}

Plan ObjectModel::withVariables(Query& query, const Holder& object, Plan creation) const {
  if (!query.hasVariables() || query.question() == Question::NewClass) return creation;
  std::vector<Slot> newestFirst;
  for (const Holder& ancestor : query.ancestors(object)) {
    const std::vector<Slot> variables =
        Members::isClass(ancestor) ? ancestor.variables() : std::vector<Slot>();
    for (auto each = variables.rbegin(); each != variables.rend(); ++each) {
      // An object that copies its parent's slots has that one's declarations too.
      if (!each->is(Modifier::Static) && each->function()->className == ancestor.type()->name->text)
        newestFirst.push_back(*each);
    }
  }
  if (newestFirst.empty()) return creation;
  query.because("fields", memberRules_.sharesFields
                              ? "a class's variable is one for all of its instances"
                              : "each instance gets its own variables before init runs, parents first");
  if (!memberRules_.sharesFields) creation.before.assign(newestFirst.rbegin(), newestFirst.rend());
  return creation;
}

Plan ObjectModel::assigning(Query& query) const {
  const Holder receiver = query.receiver();
  const Members members(query, memberRules_);
  const std::optional<Slot> own = members.ownField();
  // In the plain case nothing further up can matter, unless the rule `write` says so or a trace must explain.
  const bool looksUp = !own && (!members.isPlain() || memberRules_.writesHolder || members.isOnClass() ||
                                (query.explains() && memberRules_.classIsPrototype));
  const std::optional<Slot> found = looksUp ? members.nearest(Use::Write) : own;
  if (found && found->is(Modifier::Set)) {
    query.because("", "assigning to a setter runs it");
    return calling(query, *found);
  }
  if (const auto getter = own || members.isPlain() ? std::nullopt : members.nearest(Use::Read);
      getter && getter->is(Modifier::Get)) {
    throw RuntimeError(
        fmt::format("Can't assign '{}', which has a getter but no setter.", query.name().text),
        {fmt::format("Add 'set {}(value) {{ ... }}', or keep the value in a field of another name.",
                     query.name().text)});
  }
  if (receiver.kind() != Kind::Object && !found) throw RuntimeError("Only instances have fields.");
  if (const auto variable = members.declaration(); variable && variable->signature()->result != nullptr)
    requireType(query, query.argument(0), *variable->signature()->result, "Field");
  if (!found) return Plan::addField(&members.fieldName());
  if (own || found->holder.shape().id == receiver.shape().id) return Plan::store(*found);
  query.because("write", memberRules_.writesHolder
                             ? "an inherited slot is set where it is found"
                             : "assigning an inherited slot makes one of the receiver's own");
  return memberRules_.writesHolder ? Plan::store(*found) : Plan::addField(&members.fieldName());
}

bool ObjectModel::reflects(Query& query, const Slot& slot) const {
  return query.question() == Question::Clone || !slot.name().isUnique;
}

// Annotations

Plan ObjectModel::check(Query& query) const {
  const Holder annotation = query.receiver();
  if (!isType(annotation.shape()))
    throw RuntimeError(fmt::format("The annotation of '{}' is not a type.", query.name().text));
  const Question question = query.question();
  requireType(query, query.argument(0), query.typeOf(annotation),
              question == Question::CheckVariable ? "Variable"
              : question == Question::CheckField  ? "Field"
                                                  : "The result of");
  return Plan::nothing();
}

void ObjectModel::requireType(Query& query, const Holder& value, const Type& type, std::string_view what) {
  if (value.kind() == Kind::Nil || query.isa(value, type)) return;
  const std::string& name = query.name().text;
  throw RuntimeError(fmt::format(
      "{} {} expects {} but got {}.", what, name.empty() ? "a function" : "'" + name + "'",
      type.name != nullptr ? type.name->text : "a child of its annotation", query.typeName(value)));
}

// Static and private methods

Holder ObjectModel::selfFor(Query& query, const Slot& slot) const {
  const Holder receiver = query.receiver();
  if (Members::isStatic(slot) && !Members::isClass(receiver)) {
    for (const Holder& ancestor : query.ancestors(receiver)) {
      if (Members::isClass(ancestor)) return self(slot, ancestor);
    }
  }
  return self(slot, receiver);
}

/// Any other private method is just not there for outsiders. Without its `init`, an object would be half
/// made.
void ObjectModel::refusePrivateInit(Query& query) const {
  const Members members(query, memberRules_, query.initName());
  for (const Holder& holder : members.isPlain() ? Order() : members.order()) {
    const auto inits = holder.methods(query.initName());
    const auto isHidden = [&](const Slot& init) {
      return init.is(Modifier::Private) && !query.isBeside(init);
    };
    if (ranges::any_of(inits, [&](const Slot& init) { return members.counts(init, Use::Read); })) return;
    if (ranges::any_of(inits, isHidden)) {
      throw RuntimeError(
          fmt::format("Only the class {} can call its private 'init'.", inits.front().function()->className));
    }
  }
}

// Operators

Plan ObjectModel::operate(Query& query) const {
  const Members members(query, memberRules_);
  if (isObject(query.receiver().kind())) {
    const std::optional<Slot> own = members.ownField();
    if (const auto method = own ? own : members.nearest(Use::Read)) return calling(query, *method);
  }
  if (query.op() >= Operator::GetIndex || !isObject(query.argument(0).kind())) noSuchOperator(query);
  const Holder right = query.argument(0);
  for (const Holder& holder : query.order(right)) {
    for (const Slot& method : holder.methods(query.name())) {
      if (!method.is(Modifier::Right) || (method.is(Modifier::Private) && !query.isBeside(method))) continue;
      query.because("operands", memberRules_.asksRightOperand
                                    ? "the left operand has no answer, so the right one is asked"
                                    : "only the left operand is asked");
      if (!memberRules_.asksRightOperand) noSuchOperator(query);
      Plan plan = Plan::call(method, self(method, right));
      plan.isReversed = true;
      return plan;
    }
    if (!memberRules_.inherits) break;
  }
  noSuchOperator(query);
}

void ObjectModel::noSuchOperator(Query& query) {
  throw RuntimeError::noAnswer(RuntimeError::wrongOperands(*query.op()));
}

}  // namespace paralox
