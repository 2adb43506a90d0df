// Which methods of class bodies take part in a dispatch.
//
// Under `overload=two-step` the choice is Java's. The first step picks a signature, from declared types
// alone, among the overloads that the receiver's declared type has. The second finds the receiver's override
// of that one. Java, C# and C++ differ in which inherited overloads the first step sees, and that is the rule
// `hiding`.

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/multimethods/dispatch.hpp"

namespace paralox {

using Hiding = DispatchRules::Hiding;

void Dispatch::addClassMethods(std::vector<Method>& methods) {
  // There a function and a method are different things, and each is used only if there is none of the other.
  if (rules_.hasTwoSteps() && !query_.hasReceiver() && !methods.empty()) return;
  std::vector<Method> own;
  addOverloads(own, members_.isOnClass() ? members_.order() : orderOf(0));
  if (own.empty() && query_.hasReceiver() && !followsHome_) addOverloads(own, members_.order());
  if (rules_.hasTwoSteps() && !own.empty() && !query_.op()) methods.clear();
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
  if (query_.op() && query_.op() < Operator::GetIndex && !members_.isPlain()) addRightOperators(methods);
}

void Dispatch::addOverloads(std::vector<Method>& methods, const Order& order) {
  // In the languages with two steps, a class that has constructors inherits none.
  const Hiding hiding = !rules_.hasTwoSteps()           ? Hiding::Signature
                        : &name() == &query_.initName() ? Hiding::Name
                                                        : rules_.hiding;
  // In C# an override counts as a method of the class that first declared it.
  const bool skipsOverrides =
      hiding == Hiding::Applicable && rules_.members.overriding == MemberRules::Overriding::Marked;
  const Members::Use use = sees_ == Sees::OnlySetters ? Members::Use::Write : Members::Use::Read;
  Rank place = 0;
  for (const Holder& holder : order) {
    const bool isHidden =
        hiding == Hiding::Name
            ? !methods.empty()
            : hiding == Hiding::Applicable &&
                  ranges::any_of(methods, [&](const Method& each) { return applicable(each).has_value(); });
    for (const Slot& slot : holder.methods(name())) {
      if (slot.is(Modifier::Get) || !members_.counts(slot, use) ||
          (skipsOverrides && slot.is(Modifier::Override)))
        continue;
      if (rules_.hasTwoSteps() && !methods.empty() && methods.back().classRank != place &&
          &name() != &query_.initName()) {
        query_.because("hiding", hiding == Hiding::Name ? "a method hides all inherited ones of its name"
                                 : hiding == Hiding::Applicable
                                     ? "a method that applies hides all inherited ones"
                                     : "a method hides only an inherited one with the same parameters");
      }
      const auto isSame = [&](const Method& nearer) {
        return Members::haveSameParameters(nearer.slot, slot);
      };
      const bool isReplaced =
          rules_.hasTwoSteps() && ranges::any_of(methods, isSame) && !members_.isPrivate(slot);
      if (!isHidden && !isReplaced) methods.push_back({slot, place});
    }
    ++place;
  }
}

void Dispatch::addRightOperators(std::vector<Method>& methods) {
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

/// A nil without a declared type is Java's `null`, which fits any type but those of numbers and Booleans.
std::optional<Dispatch::Rank> Dispatch::rankOfNil(const Type& annotation) {
  query_.because("overload", "nil fits a parameter of any class");
  return query_.zeroOf(&annotation).kind() == Kind::Nil ? std::optional<Rank>(0) : std::nullopt;
}

}  // namespace paralox
