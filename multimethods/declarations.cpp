// What is wrong with a member depends on what the other rules make of it. Where every method overrides, a
// private one can't stand in for a public one. Where only a marked one does, the mark must be true.

#include "paralox/multimethods/declarations.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>
#include <unordered_set>

#include "paralox/core/host/errors.hpp"
#include "paralox/multimethods/lookup.hpp"

namespace paralox {
namespace {

using Hiding = DispatchRules::Hiding;
using Overriding = MemberRules::Overriding;

enum class Sort { Field, Property, Method };

Sort sortOf(const Slot& member) {
  return member.function()->isVariable ? Sort::Field
         : Members::isAccessor(member) ? Sort::Property
                                       : Sort::Method;
}

const std::string& classOf(const Slot& member) { return member.holder.type()->name->text; }

class Declaration {
 public:
  Declaration(Query& query, const DispatchRules& rules)
      : query_(query), rules_(rules), owner_(query.receiver()), member_(query.argument(0).itself()) {}

  void check() const {
    for (const Slot& other : membersOf(owner_)) checkBeside(other);
    if (sortOf(member_) == Sort::Field || &query_.name() == &query_.initName()) return;
    if (rules_.members.overriding == Overriding::All) return checkWhereAllOverride();
    const bool isMarked = Members::isMarkedVirtual(member_);
    if (isMarked && Members::isStatic(member_))
      refuse("a static member can't be virtual or an override", "Leave out one of the two modifiers.");
    if (rules_.members.overriding == Overriding::Inherited) return checkWhereVirtualIsInherited();
    if (isMarked && isPrivate(member_))
      refuse("a private member can't be virtual or an override", "Leave out one of the two modifiers.");
    if (member_.is(Modifier::Override)) checkMarkedOverride();
  }

 private:
  [[noreturn]] void refuse(const std::string& problem, std::string cure) const {
    query_.because("declarations", "a member that a compiler would refuse is an error");
    throw RuntimeError(
        fmt::format("Can't declare '{}' in {}: {}.", query_.name().text, owner_.type()->name->text, problem),
        {std::move(cure)});
  }
  [[noreturn]] void nothingToOverride() const {
    refuse("it is marked override, but no parent has a virtual member like it",
           "Mark the parent's 'virtual', and give both the same parameters.");
  }

  [[nodiscard]] bool isPrivate(const Slot& member) const {
    return Members::isPrivate(member, rules_.members);
  }
  [[nodiscard]] std::vector<Slot> membersOf(const Holder& type) const {
    std::vector<Slot> all;
    for (const std::uint32_t index : type.shape().findMethods(query_.name())) all.push_back({type, index});
    return all;
  }
  [[nodiscard]] bool isTwin(const Slot& other) const {
    return sortOf(other) == sortOf(member_) && Members::areOfOneSort(other, member_) &&
           Members::haveSameParameters(other, member_) && other.function()->isMarkedLike(*member_.function());
  }

  void checkBeside(const Slot& other) const {
    const bool areApart = rules_.hiding == Hiding::Signature &&
                          (sortOf(other) == Sort::Method) != (sortOf(member_) == Sort::Method);
    if (sortOf(other) == Sort::Field ? !areApart : sortOf(other) != sortOf(member_) && !areApart)
      refuse("the class already has a member of this name", "Give one of them another name.");
    // In C# an operator is a function of both operands, so these two are the same.
    const auto takesOwnClass = [&](const Slot& method) {
      const std::vector<Type*>& types = method.signature()->annotations;
      return types.size() == 2 && types[1] == owner_.type();
    };
    const bool isMirrored = rules_.hiding == Hiding::Applicable && takesOwnClass(other) &&
                            takesOwnClass(member_) &&
                            other.is(Modifier::Right) != member_.is(Modifier::Right);
    if (isTwin(other) || isMirrored) {
      refuse("the class already has one with these parameters",
             "Overloads must differ in the number of their parameters, or in their annotations.");
    }
  }

  /// An override may narrow the class of the result.
  void checkResult(const Slot& inherited) const {
    const Type* ours = member_.signature()->result;
    const Type* theirs = inherited.signature()->result;
    if (ours == nullptr || theirs == nullptr || query_.isAny(theirs)) return;
    const Holder result = query_.holderOf(*ours);
    // A class that is declared further down has no members yet, and its parents are not known.
    const bool isUnknown = !ours->isBuiltIn && !theirs->isBuiltIn && result.shape().count == 0 &&
                           ours != owner_.type() && !query_.lineOf(query_.holderOf(*theirs)).placeOf(*ours);
    if (rules_.members.repeatsAncestors && !ours->isBuiltIn) Parts::requireOne(query_, result, *theirs);
    if (ours == theirs || isUnknown || query_.lineOf(result).placeOf(*theirs)) return;
    refuse(fmt::format("it gives {}, but that of {} gives {}", member_.function()->result, classOf(inherited),
                       inherited.function()->result),
           "Annotate its result with the same class, or with a subclass of that.");
  }

  /// As in Java.
  void checkWhereAllOverride() const {
    for (const Holder& ancestor : query_.ancestors(owner_)) {
      for (const Slot& other : membersOf(ancestor)) {
        if (!isTwin(other) || isPrivate(other)) continue;
        if (Members::isStatic(other) != Members::isStatic(member_)) {
          refuse(fmt::format("{} has one with these parameters that is {}static", classOf(other),
                             Members::isStatic(other) ? "" : "not "),
                 "Make both static, or neither.");
        }
        if (isPrivate(member_))
          refuse(fmt::format("it is private, but that of {} is not", classOf(other)),
                 "Make both private, or neither.");
        checkResult(other);
      }
    }
  }

  [[nodiscard]] bool isVirtualIn(const Holder& type) const {
    for (const Holder& each : query_.lineOf(type)) {
      for (const Slot& other : membersOf(each)) {
        if (isTwin(other) && Members::isMarkedVirtual(other)) return true;
      }
    }
    return false;
  }

  /// As in C++, where it overrides a virtual method however that is hidden.
  void checkWhereVirtualIsInherited() const {
    bool overrides = false;
    for (const Holder& ancestor : query_.ancestors(owner_)) {
      for (const Slot& other : membersOf(ancestor)) {
        if (!isTwin(other) || !isVirtualIn(ancestor)) continue;
        if (Members::isStatic(member_))
          refuse(fmt::format("it is static, but that of {} is virtual", classOf(other)),
                 "Give it another name.");
        checkResult(other);
        overrides = true;
      }
    }
    if (member_.is(Modifier::Override) && !overrides) nothingToOverride();
  }

  /// As in C#, where it overrides the nearest member that it would otherwise hide.
  void checkMarkedOverride() const {
    const Name& otherName = nameOfOtherHalf(query_, query_.name());
    const auto isOtherHalf = [&](const Slot& other) {
      return !isPrivate(other) && !other.is(Modifier::Override) && areHalves(member_, other);
    };
    for (const Holder& ancestor : query_.ancestors(owner_)) {
      std::vector<Slot> seen = membersOf(ancestor);
      std::erase_if(seen, [&](const Slot& other) { return isPrivate(other); });
      for (const Slot& other : seen) {
        if (!isTwin(other)) continue;
        if (!Members::isMarkedVirtual(other)) nothingToOverride();
        return checkResult(other);
      }
      if (ranges::any_of(seen, [&](const Slot& other) { return sortOf(other) != sortOf(member_); }) ||
          (rules_.members.pairsAccessors && ranges::any_of(ancestor.methods(otherName), isOtherHalf)))
        break;
    }
    nothingToOverride();
  }

  Query& query_;
  const DispatchRules& rules_;
  Holder owner_;
  Slot member_;
};

}  // namespace

void checkParentList(Query& query, const DispatchRules& rules) {
  std::unordered_set<const Type*> seen;
  for (std::size_t i = 0; rules.checksDeclarations && i < query.argumentCount(); ++i) {
    const Holder parent = query.argument(i);
    if (!Members::isClass(parent) || seen.insert(parent.type()).second) continue;
    query.because("declarations", "a parent that is listed twice is an error");
    throw RuntimeError(fmt::format("Can't list the parent {} twice.", parent.type()->name->text));
  }
}

void checkDeclaration(Query& query, const DispatchRules& rules) {
  if (rules.checksDeclarations && Members::isClass(query.receiver())) Declaration(query, rules).check();
}

}  // namespace paralox
