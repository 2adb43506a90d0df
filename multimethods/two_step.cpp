#include "paralox/multimethods/two_step.hpp"

#include <fmt/format.h>

#include "paralox/multimethods/dispatch.hpp"

namespace paralox {
namespace {

using Found = Lookup::Found;
using Missing = MemberRules::Missing;
using Use = Members::Use;

const Type* annotationOf(const Found& field) {
  return field.member ? field.member->signature()->result : nullptr;
}

}  // namespace

std::optional<Slot> TwoStep::locate(const Found& field) const {
  const Name& name = lookup_.fieldName(field);
  const Holder receiver = query_.receiver();
  const bool isInClass = field.isStatic() || (field.member && rules_.members.sharesFields);
  if (receiver.kind() == Kind::Object && !(isInClass && rules_.members.writesHolder)) {
    if (const auto own = receiver.field(name); own || !isInClass) return own;
  }
  if (!field.isStatic()) query_.because("fields", "a class's variable is one for all of its instances");
  for (const Holder& type : lookup_.line()) {
    if (const auto slot = Members::isClass(type) ? type.field(name) : std::nullopt) return slot;
  }
  return std::nullopt;
}

Slot TwoStep::valueOf(const Found& field) const {
  if (const auto slot = locate(field)) return *slot;
  const Missing rule = rules_.members.missing;
  query_.because("missing", rule == Missing::Error ? "a member that is not there is an error"
                                                   : "a field that is not set yet has a default value");
  if (rule == Missing::Error) ObjectModel::noSuchProperty(query_);
  return query_.zeroOf(rule == Missing::Zero ? annotationOf(field) : nullptr).itself();
}

/// A compiler needs a declaration for each field. One that no class in the program claims has an obvious
/// place, in whichever class it is used with. Any other name belongs only to the classes that have it.
bool TwoStep::isAddedFromOutside() const {
  const Name& name = query_.name();
  return query_.isUsed(name, kSetOutside) && query_.isPlain(name) && !query_.isPublished(name) &&
         !query_.isUsed(name, kSetOnThis);
}

std::optional<Plan> TwoStep::read() {
  const std::optional<Found> found = lookup_.property(Use::Read);
  if (!found) {
    lookup_.refuseUnseen();
    const Holder receiver = query_.receiver();
    if (receiver.kind() != Kind::Object || !isAddedFromOutside()) return std::nullopt;
    if (const auto own = receiver.field(query_.name())) return model_.reading(query_, *own);
    if (rules_.members.missing != Missing::Zero) return std::nullopt;
    query_.because("missing", "a field that is not set yet has a default value");
    return Plan::load(query_.nil().itself());
  }
  lookup_.check(*found);
  if (found->is(Modifier::Set))
    lookup_.refuse(fmt::format("'{}' has a setter but no getter.", query_.name().text));
  if (found->isMethod() && lookup_.overloads(Use::Read).size() > 1) return std::nullopt;
  if (!found->isField()) {
    const Plan plan = model_.reading(query_, lookup_.overrider(*found->member));
    return found->isMethod() ? plan : onItsPart(plan);
  }
  const Slot value = valueOf(*found);
  Plan plan = value.index == Slot::kItself ? Plan::load(value) : model_.reading(query_, value);
  plan.annotation = annotationOf(*found);
  return plan;
}

std::optional<Plan> TwoStep::write() {
  const Holder receiver = query_.receiver();
  const std::string& name = query_.name().text;
  const std::optional<Found> found = lookup_.property(Use::Write);
  if (!found) {
    lookup_.refuseUnseen();
    if (receiver.kind() != Kind::Object || query_.isOnThis() || receiver.field(query_.name()) ||
        isAddedFromOutside())
      return std::nullopt;
    query_.because("overload", "only the members of the declared type are seen");
    lookup_.refuse(
        fmt::format("{} has no field '{}'. Declare one with 'var'.", query_.typeName(receiver), name));
  }
  lookup_.check(*found);
  if (found->is(Modifier::Get)) ObjectModel::noSetter(query_);
  if (found->isMethod()) throw RuntimeError(fmt::format("Can't assign '{}', which is a method.", name));
  if (found->is(Modifier::Set)) {
    query_.because("", "assigning to a setter runs it");
    return onItsPart(model_.calling(query_, *found->member));
  }
  if (const Type* type = annotationOf(*found)) {
    ObjectModel::requireType(query_, query_.argument(0), *type, "Field");
    if (rules_.members.repeatsAncestors) Parts::requireOne(query_, query_.argument(0), *type);
  }
  const std::optional<Slot> slot = locate(*found);
  if (slot && slot->holder.shape().id != receiver.shape().id) {
    query_.because("write", rules_.members.writesHolder
                                ? "an inherited slot is set where it is found"
                                : "assigning an inherited slot makes one of the receiver's own");
    if (!rules_.members.writesHolder) return Plan::addField(&slot->name());
  }
  return slot ? Plan::store(*slot) : Plan::addField(&lookup_.fieldName(*found));
}

std::optional<Plan> TwoStep::send() {
  std::optional<Found> found = lookup_.callee();
  if (!found) return lookup_.refuseUnseen(), std::nullopt;
  if (found->isMethod() && rules_.prefersFields) {
    if (const std::optional<Found> field = lookup_.property(Use::Read); field && !field->isMethod()) {
      query_.because("calls", "a dotted call tries a field before a method");
      found = field;
    }
  } else if (found->isMethod() && query_.explains() && lookup_.seesProperty()) {
    query_.because("calls", "a dotted call tries a method before a field");
  }
  if (found->isMethod()) {
    Dispatch dispatch(query_, query_.topGeneric(query_.name()), rules_, Dispatch::Sees::OnlyMethods);
    const std::optional<Slot> method = dispatch.choose();
    if (!method) dispatch.noMethod();
    return running(*method);
  }
  lookup_.check(*found);
  if (found->is(Modifier::Set))
    lookup_.refuse(fmt::format("'{}' has a setter but no getter.", query_.name().text));
  return model_.ObjectModel::calling(query_,
                                     found->isField() ? valueOf(*found) : lookup_.overrider(*found->member));
}

Plan TwoStep::running(const Slot& method) { return onItsPart(model_.calling(query_, method)); }

Plan TwoStep::onItsPart(Plan plan) const {
  const Slot method = *plan.slot;
  const bool isOnPart = Members::isClass(method.holder) && !Members::isStatic(method);
  const std::optional<Parts> parts = isOnPart ? lookup_.parts() : std::nullopt;
  return parts ? parts->entering(method.holder, std::move(plan)) : plan;
}

}  // namespace paralox
