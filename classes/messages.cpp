#include "paralox/classes/messages.hpp"

#include <range/v3/algorithm/any_of.hpp>

namespace paralox {

using Use = Members::Use;

bool Messages::isOfReceiver(const Slot& member) const {
  return Members::isStatic(member) == members_.isOnClass() || members_.canReach(member);
}

Messages::Answer Messages::answer(Use use) const {
  bool isWithheld = false;
  for (const Holder& holder : members_.order()) {
    if (rules_.pairsAccessors && isWithheld) break;
    for (const Slot& method : holder.methods(query_.name())) {
      if (method.is(Modifier::Right) || !isOfReceiver(method)) continue;
      isWithheld |= Members::isAccessor(method);
      if (method.is(Modifier::Set) != (use == Use::Write)) continue;
      if (!members_.canReach(method)) return {};
      // The other rules may prefer another method to the nearest.
      const std::optional<Slot> chosen = members_.nearest(use);
      return {chosen && chosen->signature() != nullptr ? chosen : method};
    }
    for (const Slot& variable : holder.variables(query_.name())) {
      if (!isOfReceiver(variable)) continue;
      if (!members_.isPrivate(variable)) return {.isField = true};
      isWithheld = true;
    }
    if (isWithheld && isUsedFromOutside(use) && addsAccessor(holder, use)) return {.isField = true};
  }
  return {.isField = !isWithheld && !query_.isSuper() &&
                     (query_.question() != Question::Send || isUsedFromOutside(use))};
}

bool Messages::isUsedFromOutside(Use use) const {
  return query_.isUsed(query_.name(), use == Use::Read ? kReadOutside : kSetOutside);
}

/// A class that only assigns a field answers for it too, unless it has or inherits something else of that
/// name.
bool Messages::addsAccessor(const Holder& type, Use use) const {
  if (members_.isOnClass() || !Members::isClass(type) || !Query::assigns(type, query_.name())) return false;
  const auto isInTheWay = [&](const Slot& member) {
    return isOfReceiver(member) &&
           (use == Use::Read || member.function()->isVariable || Members::isAccessor(member));
  };
  for (const Holder& holder : query_.lineOf(type)) {
    if (ranges::any_of(holder.methods(query_.name()), isInTheWay) ||
        ranges::any_of(holder.variables(query_.name()), isInTheWay))
      return false;
  }
  return true;
}

bool Messages::namesField() const {
  for (const Holder& holder : members_.order()) {
    for (const Slot& variable : holder.variables(query_.name())) {
      const bool isBeside = Members::isStatic(variable) && query_.isBeside(variable);
      if (isOfReceiver(variable) && (query_.isOnThis() || isBeside)) return true;
    }
  }
  return false;
}

bool Messages::hasField() const {
  for (const Holder& holder : members_.order()) {
    if (ranges::any_of(holder.variables(query_.name()),
                       [&](const Slot& each) { return isOfReceiver(each); }) ||
        (!members_.isOnClass() && Query::assigns(holder, query_.name())))
      return true;
  }
  return false;
}

}  // namespace paralox
