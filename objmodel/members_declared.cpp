// The part of a search that does not go by the receiver's class alone. A private name means what it does
// where it is written. In Java, C# and C++ a field, and a method that is not virtual, go by the receiver's
// declared type.

#include <fmt/format.h>

#include <range/v3/algorithm/find.hpp>
#include <unordered_set>

#include "paralox/objmodel/members.hpp"

namespace paralox {
namespace {

using Overriding = MemberRules::Overriding;
using Privacy = MemberRules::Privacy;

}  // namespace

bool Members::haveSameParameters(const Slot& one, const Slot& other) {
  const auto typeAt = [](const Slot& method, std::size_t i) {
    const std::vector<Type*>& types = method.signature()->annotations;
    const Type* type = types.empty() ? nullptr : types[i];
    return type != nullptr && type->isBuiltIn && type->name->text == "Any" ? nullptr : type;
  };
  const std::size_t count = one.function()->parameters.size();
  if (count != other.function()->parameters.size()) return false;
  for (std::size_t i = 1; i < count; ++i) {
    if (typeAt(one, i) != typeAt(other, i)) return false;
  }
  return true;
}

bool Members::areOfOneSort(const Slot& one, const Slot& other) {
  return one.is(Modifier::Get) == other.is(Modifier::Get) &&
         one.is(Modifier::Set) == other.is(Modifier::Set) &&
         one.is(Modifier::Right) == other.is(Modifier::Right);
}

// Private members

// This comes before the search, so no subclass can get in its way.
bool Members::findPrivate() {
  // No private name can follow JavaScript's `super`.
  if (rules_.privacy > Privacy::Branded || (rules_.privacy == Privacy::Branded && query_.isSuper()))
    return false;
  const auto isOurs = [&](const Slot& member) {
    const bool isInherited = isStatic(member) && !member.holder.isSameAs(query_.receiver()) &&
                             member.holder.type() != query_.receiver().type();
    return member.is(Modifier::Private) && query_.isBeside(member) && canReach(member) &&
           !(rules_.privacy == Privacy::Branded && isInherited);
  };
  // See `Construction::hasPrivateMethods`.
  const bool hasBrands = rules_.privacy == Privacy::Branded && !rules_.repeatsAncestors && !isOnClass_;
  const Name* awaited =
      hasBrands && query_.receiver().kind() == Kind::Object ? query_.receiver().shape().name : nullptr;
  for (const Holder& holder : order()) {
    if (isClass(holder) && holder.type()->name == awaited) awaited = nullptr;
    for (const std::uint32_t index : holder.shape().findMethods(name_)) {
      const Slot member{holder, index};
      if (!isOurs(member) || (awaited != nullptr && isClass(holder) && !member.function()->isVariable))
        continue;
      if (!member.function()->isVariable) {
        privateHolder_ = holder;
        // A private getter without a setter, or the other way round, leaves nothing else for the name to
        // mean.
        const Use use = query_.question() == Question::Write ? Use::Write : Use::Read;
        isBarred_ = rules_.privacy == Privacy::Branded && !ownPrivate(use);
        return false;
      }
      query_.because("private", "a private name means the member of the class in which it is written");
      declaration_ = member;
      fieldName_ = &Query::uniqueName(member);
      return true;
    }
  }
  isBarred_ = query_.site().namesPrivate && rules_.privacy != Privacy::Owned && &name_ != &query_.initName();
  if (query_.site().namesPrivate) {
    query_.because("private",
                   isBarred_ ? "in its class a private name means only that member, which this object lacks"
                             : "an object without that private member is searched for a public one");
  }
  return isBarred_;
}

std::optional<Slot> Members::ownPrivate(Use use) const {
  if (!privateHolder_) return std::nullopt;
  for (const Slot& method : privateHolder_->methods(name_)) {
    if (!method.is(Modifier::Private) || !counts(method, use)) continue;
    query_.because("private", "a private name means the member of the class in which it is written");
    return method;
  }
  return std::nullopt;
}

bool Members::isBranded() const {
  return rules_.privacy == Privacy::Branded && declaration_ && declaration_->is(Modifier::Private);
}

// Declared types

Order Members::declaredOrder(bool isWanted) const {
  const bool counts = (isWanted || rules_.usesDeclaredReceiver()) && !query_.isSuper() && !isOnClass_ &&
                      query_.question() != Question::Call;
  const std::optional<Holder> declared = counts ? query_.declaredReceiver() : std::nullopt;
  return declared ? query_.lineOf(*declared) : order();
}

const Name& Members::fieldNameOf(const Slot& variable) const {
  if (variable.is(Modifier::Private) && rules_.privacy <= Privacy::Branded) {
    const std::string_view className = variable.function()->className;
    return rules_.privacy == Privacy::Mangled && !className.empty() ? mangled(className)
                                                                    : Query::uniqueName(variable);
  }
  if (rules_.redeclared != MemberRules::Redeclared::Hide || isStatic(variable) || !isClass(variable.holder))
    return name_;
  // Where parents have no order, a sibling's field of this name is another one too.
  if (rules_.order == ParentOrder::Unordered) return Query::uniqueName(variable);
  for (const Holder& ancestor : query_.ancestors(variable.holder)) {
    if (!ancestor.variables(name_).empty() || Query::assigns(ancestor, name_))
      return Query::uniqueName(variable);
  }
  return name_;
}

void Members::findDeclaration() {
  const bool hides = rules_.redeclared == MemberRules::Redeclared::Hide;
  for (const Order& holders : {hides ? declaredOrder() : Order(), order()}) {
    for (const Holder& holder : holders) {
      for (const Slot& variable : holder.variables(name_)) {
        if (declaration_ && !isStatic(variable)) {
          query_.because(
              "redeclare",
              hides ? "a field that is declared again is a second field, and the declared type picks one"
                    : "a field that is declared again is the same field");
          return;
        }
        if (declaration_) continue;
        if (canReach(variable)) {
          declaration_ = variable;
          fieldName_ = &fieldNameOf(variable);
          if (!query_.explains()) return;
        } else if (rules_.privacy == Privacy::Dynamic && variable.is(Modifier::Private) &&
                   isStatic(variable) == isOnClass_) {
          isBarred_ = query_.question() != Question::Send;
          return;
        }
      }
    }
    if (declaration_) return;
  }
}

Slot Members::overrider(const Slot& method, bool hasOverloads, std::span<const Holder> among) const {
  if (isStatic(method) || isOnClass_ || query_.question() == Question::Call || &name_ == &query_.initName() ||
      !isClass(method.holder))
    return method;
  const auto twinIn = [&](const Holder& holder) -> std::optional<Slot> {
    for (const Slot& other : holder.methods(name_)) {
      const bool isSameSort = !isStatic(other) && areOfOneSort(method, other);
      if (isSameSort && (!hasOverloads || haveSameParameters(method, other))) return other;
    }
    return std::nullopt;
  };
  bool isVirtual = rules_.overriding == Overriding::All ? !isPrivate(method) : isMarkedVirtual(method);
  for (const Holder& ancestor :
       rules_.overriding == Overriding::Inherited ? query_.ancestors(method.holder) : Order()) {
    const std::optional<Slot> twin = twinIn(ancestor);
    isVirtual = isVirtual || (twin && isMarkedVirtual(*twin));
  }

  // The methods of the classes between the receiver and this one. A class beside the declared type has no
  // say.
  const std::optional<Holder> declared = query_.isSuper() ? std::nullopt : query_.declaredReceiver();
  const auto descends = [&](const Holder& child, const Holder& ancestor) {
    return child.type() == nullptr || query_.lineOf(child).placeOf(*ancestor.type()).has_value();
  };
  const auto isBeside = [&](const Holder& holder) {
    return rules_.order == ParentOrder::Unordered && declared && !descends(holder, *declared) &&
           !descends(*declared, holder);
  };
  std::vector<Slot> nearestFirst;
  // The declared type of a call's result comes from the method that the receiver's declared type has.
  for (const Holder& holder : query_.site().wantsType ? declaredOrder(true) : order()) {
    if (!among.empty() && ranges::find(among, holder.type(), &Holder::type) == among.end()) continue;
    const std::optional<Slot> twin = holder.type() != method.holder.type() ? twinIn(holder) : std::nullopt;
    if (twin) nearestFirst.push_back(*twin);
  }
  Slot chosen = method;
  std::optional<Holder> last;
  for (auto twin = nearestFirst.rbegin(); twin != nearestFirst.rend(); ++twin) {
    const Holder& holder = twin->holder;
    // A subclass of the last one that counted counts too, and that is found without a walk to the top.
    const bool isBetween = (last && last->type() != nullptr && descends(holder, *last)) ||
                           (descends(holder, method.holder) && !isBeside(holder));
    if (!isBetween) continue;
    last = holder;
    const bool overrides =
        isVirtual && (rules_.overriding != Overriding::Marked || twin->is(Modifier::Override));
    if (rules_.overriding != Overriding::All) {
      query_.because("virtual", overrides   ? "the method is virtual, so the receiver's class overrides it"
                                : isVirtual ? "a method that is not marked override only hides a virtual one"
                                            : "the method is not virtual, so the declared type picks it");
    }
    if (isPrivate(*twin) && rules_.overriding != Overriding::Inherited) continue;
    if (!overrides) break;
    chosen = *twin;
  }
  return chosen;
}

// Several parents

/// Under `mro=unordered` each parent is searched on its own, and they must not find different members.
void Members::refuseAmbiguity(const Holder& start, Use use) const {
  if (rules_.order != ParentOrder::Unordered || query_.isSuper() || &name_ == &query_.initName()) return;
  std::vector<Holder> pending{start};
  std::unordered_set<const Type*> seen;
  std::optional<Holder> found;
  while (!pending.empty()) {
    const Holder holder = pending.back();
    pending.pop_back();
    if (!seen.insert(holder.type()).second) continue;
    if (!memberIn(holder, use)) {
      const std::vector<Holder> parents = query_.parentsOf(holder);
      pending.insert(pending.end(), parents.rbegin(), parents.rend());
    } else if (found) {
      const std::string both =
          isClass(*found) && isClass(holder)
              ? fmt::format("both {} and {}", found->type()->name->text, holder.type()->name->text)
              : "two of the object's ancestors";
      throw RuntimeError(fmt::format("Ambiguous '{}': {} have it.", name_.text, both),
                         {"Give the child a member of this name, which can choose between them."});
    } else {
      found = holder;
    }
  }
}

}  // namespace paralox
