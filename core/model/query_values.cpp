// The part of a query that looks past shapes, at values.

#include <algorithm>

#include "paralox/core/library/marshal.hpp"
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
  const bool isFixed = holder.operand_ == Holder::kConstant || holder.shape().isSingleton;
  if (slot.signature() != nullptr ? !isFixed : !watch(slot)) askEachTime();
  return slot.index == Slot::kItself ? holder.value_ : slotValue(state_.heap, holder.value_.as(), slot.index);
}

Holder Query::valueIn(const Slot& slot) {
  const Holder value = constant(pin(slot));
  if (value.type() != nullptr) return holderOf(*value.type());
  // Nothing tells when an ordinary object gains a field or becomes a parent.
  if (value.kind() == Kind::Object || value.kind() == Kind::Generic) askEachTime();
  return value;
}

bool Query::holds(const Slot& field, Kind kind) {
  const bool isSo = kindOf(slotValue(state_.heap, field.holder.value_.as(), field.index)) == kind;
  if (watch(field)) return isSo;
  if (isSo || excluded_) askEachTime();
  excluded_ = {field, kind};
  return isSo;
}

std::optional<HostValue> Query::plainValue(const Holder& value) {
  if (value.kind() > Kind::String) return std::nullopt;
  return value.kind() == Kind::Nil ? HostValue() : plainCopy(state_, state_.spendOnKey(pin(value.itself())));
}

std::vector<Holder> Query::itemsOf(const Holder& list) {
  askEachTime();
  std::vector<Holder> items;
  for (const Value item : list.kind() == Kind::List ? list.value_.as<List>()->view() : std::span<Value>{})
    items.push_back(constant(item));
  return items;
}

Holder Query::adopt(const Marshalled& marshalled, const std::function<Slot(std::uint32_t)>& slotFor) {
  const Value value =
      unmarshal(state_, context_.library, marshalled, context_.library.codes(), [&](std::uint32_t handle) {
        return pin(slotFor(handle));
      }).front();
  if (!value.isUnset()) return constant(value);
  const auto other =
      std::find_if(marshalled.nodes.begin(), marshalled.nodes.end(), [&](const Marshalled::Node& node) {
        return node.sort == Marshalled::Sort::Other ||
               (node.sort == Marshalled::Sort::BuiltIn && context_.library.builtIn(node.text).isUnset());
      });
  throw RuntimeError("The object model's function uses " + other->text +
                     ", which exists only while a hook runs.");
}

}  // namespace paralox
