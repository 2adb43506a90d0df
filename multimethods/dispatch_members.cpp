// Which methods of class bodies take part in a dispatch.

#include "paralox/multimethods/dispatch.hpp"

namespace paralox {

void Dispatch::addClassMethods(std::vector<Method>& methods) {
  if (rules_.hasTwoSteps()) return addOverloads(methods);
  const Members::Use use = sees_ == Sees::OnlySetters ? Members::Use::Write : Members::Use::Read;
  std::vector<Method> own;
  const auto addAll = [&](const Order& order) {
    Rank place = 0;
    for (const Holder& holder : order) {
      for (const Slot& slot : holder.methods(name())) {
        if (!slot.is(Modifier::Get) && members_.counts(slot, use)) own.push_back({slot, place});
      }
      ++place;
    }
  };
  addAll(members_.isOnClass() ? members_.order() : orderOf(0));
  if (own.empty() && query_.hasReceiver() && !followsHome_) addAll(members_.order());
  // Nothing overrides a private method, not even with a more specific parameter.
  for (const Method& method : std::vector(own)) {
    if (!members_.isPrivate(method.slot) || rules_.members.privacy == MemberRules::Privacy::Dynamic) continue;
    const auto overrides = [&](const Method& other) {
      // A free function has no rank, which is less than any.
      return other.classRank < method.classRank ||
             (other.classRank != method.classRank && Members::haveSameParameters(other.slot, method.slot));
    };
    std::erase_if(own, overrides);
    std::erase_if(methods, overrides);
  }
  methods.insert(methods.end(), own.begin(), own.end());
  addRightOperators(methods);
}

void Dispatch::addRightOperators(std::vector<Method>& methods) {
  if (!query_.op() || query_.op() >= Operator::GetIndex || members_.isPlain()) return;
  const bool asksRight = rules_.members.operands != MemberRules::Operands::Left;
  Rank place = 0;
  for (const Holder& holder : orderOf(1)) {
    for (const Slot& slot : holder.methods(name())) {
      if (!slot.is(Modifier::Right) || (members_.isPrivate(slot) && !query_.isBeside(slot))) continue;
      query_.because("operands", asksRight ? "a right operator is one more method of the generic"
                                           : "only the left operand is asked");
      if (asksRight) methods.push_back({slot, place, true});
    }
    ++place;
  }
}

}  // namespace paralox
