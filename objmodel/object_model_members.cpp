// What all models do with a `var` in a class, an accessor and an annotation. members.cpp finds
// them, and this file makes the plans.

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/objmodel/construction.hpp"
#include "paralox/objmodel/object_model.hpp"

namespace paralox {

using Missing = MemberRules::Missing;
using Use = Members::Use;

// Variables

// A variable's value comes from a method, its initializer, which ends by defining the field on its receiver.
// So to run it on the class makes one field for all, and to run it on each new instance makes one for each.
Plan ObjectModel::declare(Query& query) const {
  if (query.question() == Question::DeclareVariable) return refuseSecondBrand(query), Plan::addMethod();
  const Slot initializer = query.argument(0).itself();
  const bool isForInstances = Members::isClass(query.receiver()) && !initializer.is(Modifier::Static);
  if (isForInstances && !memberRules_.sharesFields) return Plan::nothing();
  return Plan::enter(initializer, query.receiver());
}

void ObjectModel::refuseSecondBrand(Query& query) const {
  if (memberRules_.privacy != MemberRules::Privacy::Branded || query.isPlain(query.name())) return;
  const Slot added = query.argument(0).itself();
  const Holder holder = query.receiver();
  for (const std::uint32_t index : holder.shape().findMethods(query.name())) {
    const Slot other{holder, index};
    const bool isPartner = Members::isAccessor(added) && Members::isAccessor(other) &&
                           added.is(Modifier::Get) != other.is(Modifier::Get) &&
                           Members::isStatic(added) == Members::isStatic(other);
    if (!added.is(Modifier::Private) || !other.is(Modifier::Private) || isPartner ||
        added.function()->bodyStart != other.function()->bodyStart)
      continue;
    query.because("private", "a class can declare a private name only once");
    throw RuntimeError(fmt::format("The private name '{}' is declared twice.", query.name().text));
  }
}

Plan ObjectModel::withVariables(Query& query, Plan creation) const {
  if (query.question() != Question::NewClass)
    creation.before = Construction(query, memberRules_).allVariables();
  return creation;
}

Plan ObjectModel::withoutBrands(Query& query, Plan creation) const {
  creation.before = Construction(query, memberRules_).withoutBrands();
  return creation;
}

/// Where a class is one table of names, the lower of two members wins. But variables get their values last.
bool ObjectModel::isReplacedByMethod(Query& query, const Members& members) const {
  if (!(memberRules_.classIsPrototype || memberRules_.hasOneTable()) || !members.isOnClass()) return false;
  const Function& variable = *query.variable();
  const auto isLower = [&](const Function* method) {
    return method != nullptr && method->bodyStart == variable.bodyStart && method->at > variable.at &&
           (memberRules_.privacy == MemberRules::Privacy::Ignored ||
            method->modifiers.has(Modifier::Private) == variable.modifiers.has(Modifier::Private));
  };
  const std::optional<Slot> field = query.receiver().field(query.name());
  return (field && isLower(query.valueIn(*field).shape().function)) ||
         ranges::any_of(query.receiver().methods(query.name()),
                        [&](const Slot& method) { return isLower(method.function()); });
}

Plan ObjectModel::definingField(Query& query) const {
  if (query.variable() == nullptr) return writeOwn(query);
  const Members members(query, memberRules_);
  const Holder object = query.receiver();
  const Name* name = &query.name();
  for (const Holder& holder : members.order()) {
    for (const Slot& variable : holder.variables(query.name())) {
      if (variable.function() == query.variable()) name = &members.fieldNameOf(variable);
    }
  }
  if (isReplacedByMethod(query, members)) return Plan::nothing();
  if (const auto own = object.field(*name)) {
    // Where fields start as zero, one without a value keeps what a parent's `init` has put there.
    const bool keeps = query.variable()->lacksValue && memberRules_.missing == Missing::Zero;
    return keeps ? Plan::nothing() : Plan::store(*own);
  }
  const bool isStatic = members.isOnClass() && query.variable()->modifiers.has(Modifier::Static);
  for (const Holder& ancestor : isStatic ? query.ancestors(object) : Order()) {
    const std::optional<Slot> field = ancestor.field(*name);
    if (!field) continue;
    const bool overwrites = memberRules_.redeclared == MemberRules::Redeclared::Overwrite;
    query.because("redeclare", overwrites ? "a static variable that is declared again is the parent's"
                                          : "each class that declares a static variable has its own");
    if (overwrites) return Plan::store(*field);
  }
  return Plan::addField(name);
}

Plan ObjectModel::missingMember(Query& query) const {
  if (const auto builtIn = query.site().isForCall ? sendToCollection(query) : std::nullopt) {
    Plan plan = Plan::load(*builtIn->slot, builtIn->receiver);
    plan.bindsAnyFunction = true;
    return plan;
  }
  const Members members(query, memberRules_);
  const Missing rule = memberRules_.missing;
  const bool hasMembers = isObject(query.receiver().kind()) || query.isSuper();
  if (!hasMembers || members.isBarred() || members.isBranded()) noSuchProperty(query);
  const bool isAlwaysNil = rule == Missing::Nil || rule == Missing::Hole;
  bool givesValue =
      isAlwaysNil || (rule == Missing::Unset && query.isOnThis() && !query.isSuper() && !members.isOnClass());
  if (rule >= Missing::Unset && !givesValue) {
    givesValue = rule == Missing::Zero ? members.declaration().has_value()
                                       : !members.isOnClass() && (members.declaration() ||
                                                                  query.isUsed(query.name(), kSetOutside));
    for (const Holder& holder : members.order())
      givesValue = givesValue || (!members.isOnClass() && Query::assigns(holder, query.name()));
  }
  query.because("missing", !givesValue   ? "a member that is not there is an error"
                           : isAlwaysNil ? "a member that is not there is nil"
                                         : "a field that is not set yet has a default value");
  if (!givesValue) noSuchProperty(query);
  const Type* type = members.declaration() ? members.declaration()->signature()->result : nullptr;
  Plan plan = Plan::load(query.zeroOf(rule == Missing::Zero ? type : nullptr).itself());
  plan.annotation = type;
  return plan;
}

Plan ObjectModel::assigning(Query& query) const {
  const Members members(query, memberRules_);
  const std::optional<Slot> own = members.ownField();
  // A trace tells which inherited slot the new one hides. Among unordered parents that search could fail, and
  // to watch a program must not change what it does.
  const bool tellsWhatItHides =
      query.explains() && memberRules_.classIsPrototype && memberRules_.order != ParentOrder::Unordered;
  // In the plain case nothing further up can matter, unless the rule `write` says so.
  const bool looksUp =
      !own && (!members.isPlain() || memberRules_.writesHolder || members.isOnClass() || tellsWhatItHides);
  const std::optional<Slot> found = looksUp ? members.nearest(Use::Write) : own;
  if (found && found->is(Modifier::Set)) {
    query.because("", "assigning to a setter runs it");
    return calling(query, *found);
  }
  const auto read = own || members.isPlain() ? std::nullopt : members.nearest(Use::Read);
  // A field of this name would be one that the class itself could never read.
  const bool ownsName = memberRules_.privacy == MemberRules::Privacy::Owned ||
                        memberRules_.privacy == MemberRules::Privacy::Branded;
  if (read && ownsName && read->is(Modifier::Private) && !Members::isAccessor(*read) &&
      !members.declaration())
    throw RuntimeError(fmt::format("Can't assign '{}', which is a private method.", query.name().text));
  if (read && read->is(Modifier::Get)) noSetter(query);
  if (members.isBarred() || (members.isBranded() && !found)) noSuchProperty(query);
  return storing(query, members, found);
}

void ObjectModel::noSetter(Query& query) {
  throw RuntimeError(
      fmt::format("Can't assign '{}', which has a getter but no setter.", query.name().text),
      {fmt::format("Add 'set {}(value) {{ ... }}', or keep the value in a field of another name.",
                   query.name().text)});
}

Plan ObjectModel::storing(Query& query, const Members& members, const std::optional<Slot>& found) const {
  const Holder receiver = query.receiver();
  if (receiver.kind() != Kind::Object && !found) {
    const bool isOpen = memberRules_.openness == MemberRules::Openness::Assign;
    if (members.isOnClass())
      query.because("open", isOpen ? "assigning to a class gives it a member"
                                   : "a class has only the members that it declares");
    if (!members.isOnClass() || !isOpen) throw RuntimeError("Only instances have fields.");
  }
  if (const auto variable = members.declaration(); variable && variable->signature()->result != nullptr)
    requireType(query, query.argument(0), *variable->signature()->result, "Field");
  if (!found) return Plan::addField(&members.fieldName());
  if (found->holder.shape().id == receiver.shape().id) return Plan::store(*found);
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
  wrongType(fmt::format("{} {}", what, name.empty() ? "a function" : "'" + name + "'"),
            type.name != nullptr ? type.name->text : "a child of its annotation", query.typeName(value));
}

void ObjectModel::wrongType(const std::string& subject, const std::string& wanted, const std::string& got) {
  const std::string message = fmt::format("{} expects {} but got {}.", subject, wanted, got);
  if (wanted != got) throw RuntimeError(message);
  throw RuntimeError(message, {fmt::format("Two types are named '{}', and the annotation means the one that "
                                           "existed where it is written. Rename your class.",
                                           got)});
}

// Static and private methods

Holder ObjectModel::selfFor(Query& query, const Slot& slot) const {
  const Holder receiver = query.receiver();
  if (!Members::isStatic(slot)) return self(slot, receiver);
  const MemberRules::ClassThis rule = memberRules_.classThis;
  if (slot.holder.type() != receiver.type()) {
    query.because("classthis", rule == MemberRules::ClassThis::Home
                                   ? "in a static method, this is the class in which it is written"
                               : rule == MemberRules::ClassThis::Class
                                   ? "in a static method, this is the class that it was called through"
                                   : "in a static method, this is whatever it was called on");
    if (rule == MemberRules::ClassThis::Home) return slot.holder;
  }
  if (rule == MemberRules::ClassThis::Class && !Members::isClass(receiver)) {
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
    const auto isHidden = [&](const Slot& init) { return members.isPrivate(init) && !query.isBeside(init); };
    if (ranges::any_of(inits, [&](const Slot& init) { return members.counts(init, Use::Read); })) return;
    if (ranges::any_of(inits, isHidden)) {
      throw RuntimeError(
          fmt::format("Only the class {} can call its private 'init'.", inits.front().function()->className));
    }
  }
}

}  // namespace paralox
