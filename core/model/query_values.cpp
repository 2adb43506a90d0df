// The part of a query that looks past shapes, at values.

#include <algorithm>

#include "paralox/core/model/query_context.hpp"
#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/state/host_values.hpp"

namespace paralox {

Holder Query::holderOf(const Type& type) {
  Hierarchy& hierarchy = state_.hierarchy;
  // Its children's plans die with any change to its slots or ancestors, and so must this one.
  assumptions_.validities.push_back(
      &hierarchy.prepare(hierarchy.childrenOf(hierarchy.typeOf(type.object.as()))).validity);
  return constant(type.object);
}

std::vector<Holder> Query::parentsOf(const Holder& value) {
  std::vector<Holder> parents;
  for (const Type* parent :
       (value.type() != nullptr ? value.type()->lineage : value.shape().lineage)->parents)
    parents.push_back(holderOf(*parent));
  return parents;
}

bool Query::watch(const Slot& field) {
  Type* type = field.holder.shape().type;
  if (type == nullptr || !Hierarchy::assumeConstant(*type, field.index)) return false;
  // A plan that found the slot in an ancestor relies on that already.
  if (field.holder.operand_ != Holder::kConstant) holderOf(*type);
  return true;
}

Value Query::pin(const Slot& slot) {
  const Holder& holder = slot.holder;
  if (holder.value_.isUnset())
    throw RuntimeError("The object model asked for an object that is yet to be made.");
  if (slot.signature() != nullptr) {
    if (!holder.isFixed()) askEachTime("it rests on the value of the receiver or an argument");
  } else if (!watch(slot)) {
    askEachTime(holder.type() == nullptr ? "it rests on the value of an instance's field"
                                         : "it rests on a field that has been reassigned");
  }
  return slot.index == Slot::kItself ? holder.value_ : slotValue(state_.heap, holder.value_.as(), slot.index);
}

Holder Query::watched(Value value) {
  const Shape& shape = shapeOf(state_.heap, value);
  if (shape.type != nullptr) return holderOf(*shape.type);
  if (shape.kind == Kind::Generic && shape.isSingleton) return topGeneric(*shape.name);
  if (shape.kind == Kind::Generic) askEachTime("it rests on a local generic function");
  if (shape.kind != Kind::Object) return constant(value);
  // Nothing tells when an ordinary object gains a field. A parent has a shape of its own, and does tell, so
  // the object becomes one.
  if (shape.name != nullptr) askEachTime("it rests on an object that is being built");
  if (!assumptions_.isKept()) return constant(value);
  assumptions_.reshaped.push_back(value);
  return holderOf(state_.hierarchy.typeOf(value.as()));
}

Holder Query::valueIn(const Slot& slot) { return watched(pin(slot)); }

std::optional<Holder> Query::global(const Name& name) {
  Name& own = state_.names.pin(name.text);
  own.isRead = true;
  assumptions_.validities.push_back(&own.validity);
  const std::optional<std::uint32_t> version = state_.globals.visibleVersion(own);
  const Global& variable = state_.globals.get(own, version.value_or(0));
  if (variable.isAssigned || variable.isBound) askEachTime("it rests on a variable that the program assigns");
  return version ? std::optional(watched(variable.value)) : std::nullopt;
}

std::vector<Holder> Query::switchedOn(std::string_view name) {
  assumptions_.guard(kSwitchesSlot);
  std::vector<Holder> values;
  for (const Value value : state_.switches.valuesOf(name)) values.push_back(watched(value));
  return values;
}

bool Query::holds(const Slot& field, Kind kind) {
  const bool isSo = kindOf(slotValue(state_.heap, field.holder.value_.as(), field.index)) == kind;
  if (watch(field)) return isSo;
  if (isSo || excluded_) askEachTime("it rests on what kind of value a field holds");
  excluded_ = {field, kind};
  return isSo;
}

std::optional<HostValue> Query::plainValue(const Holder& value) {
  if (value.kind() > Kind::String) return std::nullopt;
  return value.kind() == Kind::Nil ? HostValue() : plainCopy(state_, state_.spendOnKey(pin(value.itself())));
}

std::vector<Holder> Query::itemsOf(const Holder& list) {
  askEachTime("it rests on the items of a list");
  std::vector<Holder> items;
  for (const Value item : list.kind() == Kind::List ? list.value_.as<List>()->view() : std::span<Value>{})
    items.push_back(constant(item));
  return items;
}

}  // namespace paralox
