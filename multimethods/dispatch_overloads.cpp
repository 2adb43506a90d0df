// The choice under `overload=two-step`, which is that of Java, C# and C++. The first step picks a signature,
// from declared types alone, among the overloads that lookup.cpp finds. The second finds the receiver's
// override of that one. The three languages differ in when one overload fits better than another, and that is
// the rule `ranking`.

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/none_of.hpp>

#include "paralox/multimethods/dispatch.hpp"

namespace paralox {
namespace {

using Hiding = DispatchRules::Hiding;
using Ranking = DispatchRules::Ranking;

/// Unless that would leave none.
template <class Item, class Test>
void eraseIfOthersStay(std::vector<Item>& items, const Test& test) {
  std::vector<Item> kept;
  for (const Item& item : items) {
    if (!test(item)) kept.push_back(item);
  }
  if (!kept.empty()) items = std::move(kept);
}

}  // namespace

// Which overloads there are

void Dispatch::addOverloads(std::vector<Method>& methods) {
  // A function and a method are different things, and each is used only if there is none of the other.
  if (!query_.hasReceiver() && !methods.empty()) return;
  const Lookup lookup(query_, rules_, members_, name());
  std::vector<Method> own;
  for (const Slot& slot :
       lookup.overloads(sees_ == Sees::OnlySetters ? Members::Use::Write : Members::Use::Read)) {
    const auto place = ranges::find(lookup.line(), slot.holder.type(), &Holder::type) - lookup.line().begin();
    own.push_back({slot, static_cast<Rank>(place)});
  }
  if (query_.op() >= Operator::GetIndex && rules_.members.pairsAccessors) addOtherHalves(own, lookup);
  addRightOperators(own);
  if (rules_.hiding == Hiding::Applicable) keepNearest(own);
  if (!own.empty() && !query_.op()) methods.clear();
  methods.insert(methods.end(), own.begin(), own.end());
}

/// An indexer that can only be read still takes part in an assignment, and so hides its parent's.
void Dispatch::addOtherHalves(std::vector<Method>& methods, const Lookup& lookup) {
  Rank place = 0;
  for (const Holder& type : lookup.line()) {
    for (const Slot& half : type.methods(nameOfOtherHalf(query_, name()))) {
      const auto completes = [&](const Slot& own) { return areHalves(own, half); };
      if (half.is(Modifier::Override) || !members_.canReach(half) ||
          ranges::any_of(type.methods(name()), completes))
        continue;
      query_.because("accessors", "[] and []= are one indexer, which hides both of the parent's");
      std::erase_if(methods,
                    [&](const Method& each) { return each.classRank > place && completes(each.slot); });
      methods.push_back({.slot = half, .classRank = place, .isOtherHalf = true});
    }
    ++place;
  }
}

/// Only the nearest class with a method that applies has a say. An operator has one for each operand.
void Dispatch::keepNearest(std::vector<Method>& methods) {
  std::vector<const Type*> nearest;
  const auto addNearest = [&](const Order& order) {
    for (const Holder& type : order) {
      const auto appliesHere = [&](const Method& each) {
        return each.slot.holder.type() == type.type() && applicable(each);
      };
      if (ranges::any_of(methods, appliesHere)) return nearest.push_back(type.type());
    }
  };
  addNearest(members_.isOnClass() ? members_.order() : orderOf(0));
  if (query_.op() && query_.op() < Operator::GetIndex && methods.size() > 1) addNearest(orderOf(1));
  std::erase_if(methods, [&](const Method& each) {
    return !nearest.empty() && ranges::find(nearest, each.slot.holder.type()) == nearest.end() &&
           applicable(each);
  });
}

// How well each fits

std::optional<Holder> Dispatch::declaredTypeOf(std::size_t index) {
  if (!query_.hasReceiver()) return query_.declaredType(index);
  return index > 0 ? query_.declaredType(index - 1) : std::nullopt;
}

/// That is Java's `null`.
bool Dispatch::isUntypedNil(std::size_t index) {
  return (index > 0 || !query_.hasReceiver()) && argument(index).kind() == Kind::Nil &&
         !declaredTypeOf(index);
}

bool Dispatch::isPrimitive(const Type* type) const { return query_.zeroOf(type).kind() != Kind::Nil; }

/// Null for `Any`.
const Type* Dispatch::narrowTypeAt(const Method& method, std::size_t index) const {
  return query_.isAny(method.typeAt(index)) ? nullptr : method.typeAt(index);
}

std::optional<Dispatch::Rank> Dispatch::rankOfNil(const Type& annotation) {
  query_.because("overload", "nil fits a parameter of any class");
  return isPrimitive(&annotation) ? std::nullopt : std::optional<Rank>(0);
}

void Dispatch::narrow(std::vector<Applicable>& candidates, const std::vector<Method>& methods) {
  if (candidates.size() < 2) return;
  if (!rules_.members.instancesSeeStatics && query_.question() == Question::Send) {
    eraseIfOthersStay(candidates, [&](const Applicable& each) {
      return each.method.classRank && Members::isStatic(each.method.slot) != members_.isOnClass();
    });
  }
  if (rules_.ranking != Ranking::Subtype) return;
  // Java must put a number in a box to pass it as an object, and tries that last. A parameter that no
  // overload annotates would be given the argument's own type.
  const auto needsBox = [&](std::size_t i) {
    const auto annotates = [&](const Method& other) {
      return other.function().parameters.size() == orders_.size() && narrowTypeAt(other, i) != nullptr;
    };
    if (ranges::none_of(methods, annotates)) return false;
    const std::optional<Holder> declared = declaredTypeOf(i);
    return declared ? isPrimitive(declared->type())
                    : argument(i).kind() == Kind::Number || argument(i).kind() == Kind::Bool;
  };
  eraseIfOthersStay(candidates, [&](const Applicable& each) {
    for (std::size_t i = 0; i < orders_.size(); ++i) {
      if (narrowTypeAt(each.method, i) != nullptr || !needsBox(i)) continue;
      query_.because("ranking", "an overload that takes a number or a Bool as Any is tried last");
      return true;
    }
    return false;
  });
}

Dispatch::Fit Dispatch::compare(const Method& one, const Method& other, std::size_t index) {
  const Type* ours = narrowTypeAt(one, index);
  const Type* theirs = narrowTypeAt(other, index);
  if (ours == theirs) return Fit::Same;
  if (isUntypedNil(index)) {
    const bool isConversion = rules_.ranking == Ranking::Conversion;
    query_.because("ranking",
                   isConversion ? "nil fits every class equally well" : "nil fits a subclass best");
    const auto isPointer = [](const Type* type) {
      return type != nullptr && !(type->isBuiltIn && type->name->text == "String");
    };
    if (isConversion && isPointer(ours) == isPointer(theirs)) return Fit::Unrelated;
    if (isConversion) return isPointer(ours) ? Fit::Better : Fit::Worse;
  }
  if (ours == nullptr || theirs == nullptr) {
    if (rules_.ranking == Ranking::Subtype && (isPrimitive(ours) || isPrimitive(theirs)))
      return Fit::Unrelated;
    return theirs == nullptr ? Fit::Better : Fit::Worse;
  }
  const auto descends = [&](const Type* heir, const Type* ancestor) {
    return query_.lineOf(query_.holderOf(*heir)).placeOf(*ancestor).has_value();
  };
  return descends(ours, theirs) ? Fit::Better : descends(theirs, ours) ? Fit::Worse : Fit::Unrelated;
}

bool Dispatch::fitsBetter(const Method& one, const Method& other) {
  // A receiver only says which overloads there are. An operand is an argument like the other.
  const bool weighsReceiver =
      query_.op() && query_.op() < Operator::GetIndex && rules_.hiding != Hiding::Signature;
  bool isBetter = false;
  bool isSame = true;
  for (std::size_t i = 0; i < orders_.size(); ++i) {
    if (!weighsReceiver && one.takesByClass(i) && other.takesByClass(i)) continue;
    const Fit fit = compare(one, other, i);
    if (fit == Fit::Unrelated) {
      query_.because("ranking",
                     rules_.ranking == Ranking::Subtype
                         ? "the best overload must have a subtype for every parameter"
                         : "the best overload must be better for one argument, and worse for none");
    }
    if (fit == Fit::Worse || (fit == Fit::Unrelated && rules_.ranking == Ranking::Subtype)) return false;
    isBetter |= fit == Fit::Better;
    isSame &= fit == Fit::Same;
  }
  // Of two that are alike the later has replaced the earlier, unless they are for different operands.
  return isBetter || (isSame && one.isReversed == other.isReversed);
}

// What runs

Slot Dispatch::secondStep(const Method& chosen) {
  if (chosen.isOtherHalf) {
    throw RuntimeError(
        fmt::format("Can't use '{}' here: the indexer of {} has only '{}'.", name().text,
                    chosen.function().className.empty() ? "the object" : chosen.function().className,
                    chosen.function().name),
        {"Declare both in that class."});
  }
  for (std::size_t i = 0; i < orders_.size(); ++i) {
    const Type* type = narrowTypeAt(chosen, i);
    if (type == nullptr || (i == 0 && chosen.takesByClass(i))) continue;
    if (isPrimitive(type) && argument(i).kind() == Kind::Nil) {
      throw RuntimeError(
          fmt::format("Parameter '{}' expects {} but got Nil.", chosen.parameter(i).name, type->name->text));
    }
    if (rules_.members.repeatsAncestors && !type->isBuiltIn)
      Parts::requireOne(query_, declaredTypeOf(i).value_or(argument(i)), *type);
  }
  if (!chosen.classRank || chosen.isReversed) return chosen.slot;
  const Lookup lookup(query_, rules_, members_, name());
  lookup.check({chosen.slot.holder, chosen.slot});
  return lookup.overrider(chosen.slot);
}

}  // namespace paralox
