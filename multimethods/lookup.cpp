#include "paralox/multimethods/lookup.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/none_of.hpp>
#include <unordered_set>

#include "paralox/core/host/errors.hpp"

namespace paralox {
namespace {

using Access = DispatchRules::Access;
using Hiding = DispatchRules::Hiding;
using Privacy = MemberRules::Privacy;

std::vector<Holder> listOf(const Order& order) {
  std::vector<Holder> all;
  for (const Holder& holder : order) all.push_back(holder);
  return all;
}

/// It stops at the first that passes, which keeps a search of a deep hierarchy from being quadratic.
template <class Test>
bool anyAlong(const Order& order, const Test& test) {
  for (const Holder& holder : order) {
    if (test(holder)) return true;
  }
  return false;
}

std::string titleOf(const Holder& type) {
  return type.type() != nullptr && type.type()->name != nullptr ? type.type()->name->text : "the object";
}

bool isAnyMember(const Lookup::Found& /*found*/) { return true; }
bool isMethod(const Lookup::Found& found) { return found.isMethod(); }
bool isData(const Lookup::Found& found) { return !found.isMethod(); }

}  // namespace

bool areHalves(const Slot& one, const Slot& other) {
  if (Members::isAccessor(one)) return Members::isAccessor(other) && !Members::areOfOneSort(one, other);
  const auto keyOf = [](const Slot& half) {
    const std::vector<Type*>& types = half.signature()->annotations;
    return types.size() > 1 ? types[1] : nullptr;
  };
  return one.function()->name != other.function()->name && keyOf(one) == keyOf(other);
}

const Name& nameOfOtherHalf(Query& query, const Name& name) {
  return name.text == "[]" ? query.nameFor("[]=") : name.text == "[]=" ? query.nameFor("[]") : name;
}

Lookup::Lookup(Query& query, const DispatchRules& rules, const Members& members, const Name& name)
    : query_(query),
      rules_(rules),
      members_(members),
      name_(name),
      value_(query.hasReceiver() ? query.receiver() : query.argument(0)),
      isOnClass_(members.isOnClass()),
      isTyped_(isOnClass_ || query.isSuper()) {
  if (query.isSuper() && rules.members.order == ParentOrder::Unordered) {
    // C++ has no `super`. It stands for the first parent that has the name.
    for (const Holder& parent : query.parentsOf(query.home())) {
      line_ = listOf(query.lineOf(parent));
      if (ranges::any_of(line_, [&](const Holder& type) { return hasName(type); })) break;
    }
  } else if (isTyped_) {
    line_ = listOf(members.order());
  } else if (const auto declared =
                 query.question() != Question::Call ? query.declaredReceiver() : std::nullopt;
             declared && !query.isAny(declared->type())) {
    isTyped_ = true;
    line_ = listOf(query.lineOf(*declared));
  } else if (value_.kind() == Kind::Object) {
    line_ = listOf(query.order(value_));
  }
}

// What a class has

bool Lookup::hasName(const Holder& type) const {
  return !type.shape().findMethods(name_).empty() || Query::assigns(type, name_);
}

/// Such a field belongs to the highest class that assigns it.
bool Lookup::ownsAssignedField(const Holder& type) const {
  const auto declares = [&](const Holder& each) {
    return !each.variables(name_).empty() || ranges::any_of(each.methods(name_), Members::isAccessor);
  };
  if (!Query::assigns(type, name_) || declares(type)) return false;
  return !anyAlong(query_.ancestors(type),
                   [&](const Holder& each) { return declares(each) || Query::assigns(each, name_); });
}

std::vector<Lookup::Found> Lookup::membersOf(const Holder& type) const {
  std::vector<Found> all;
  for (const Slot& variable : type.variables(name_)) all.push_back({type, variable});
  if (ownsAssignedField(type)) all.push_back({type, std::nullopt});
  for (const Slot& method : type.methods(name_)) {
    if (!method.is(Modifier::Right)) all.push_back({type, method});
  }
  std::stable_partition(all.begin(), all.end(), isData);
  return all;
}

// What is seen from here

bool Lookup::canReach(const Found& found) const {
  const Privacy privacy = rules_.members.privacy;
  if (!found.is(Modifier::Private)) return true;
  if (privacy == Privacy::Ignored || privacy == Privacy::Dynamic) {
    query_.because("private", privacy == Privacy::Ignored ? "private makes no difference"
                                                          : "a private member can be reached only on this");
    return privacy == Privacy::Ignored || query_.isOnThis() || query_.question() == Question::Call;
  }
  if (!query_.isBeside(*found.member)) {
    query_.because("private", "a private member can be reached only from the body of its class");
    return false;
  }
  if (!isTyped_ || line_.front().type() == found.owner.type()) return true;
  const bool isInherited = rules_.access != Access::Uninherited;
  query_.because("access", isInherited
                               ? "a class can reach its private members through the type of a subclass"
                               : "a subclass does not inherit a private member");
  return isInherited && !(privacy == Privacy::Branded && found.isStatic());
}

/// In C# an override counts as a member of the class that first declared it.
bool Lookup::skipsOverrides() const {
  return rules_.hiding == Hiding::Applicable &&
         rules_.members.overriding == MemberRules::Overriding::Marked && query_.question() != Question::Call;
}

bool Lookup::isPassedOver(const Found& found) const {
  const Privacy privacy = rules_.members.privacy;
  if (found.isStatic() && query_.question() == Question::Call) return true;
  if (query_.site().namesPrivate && (privacy == Privacy::Mangled || privacy == Privacy::Branded) &&
      &name_ != &query_.initName() && !found.is(Modifier::Private))
    return true;
  if (found.is(Modifier::Override) && !found.isField() && skipsOverrides() &&
      anyAlong(query_.ancestors(found.owner), [&](const Holder& each) { return hasName(each); }))
    return true;
  if (canReach(found)) return false;
  const bool isSeen =
      rules_.access == Access::Last || (rules_.access == Access::Uninherited && found.isField());
  query_.because("access", isSeen ? "a private member is found like any other, and only then refused"
                                  : "a private member that can't be reached is passed over");
  return !isSeen;
}

std::optional<Lookup::Found> Lookup::firstIn(const Holder& type, const Test& test) const {
  for (const Found& each : membersOf(type)) {
    if (test(each) && !isPassedOver(each)) return each;
  }
  return std::nullopt;
}

std::optional<Lookup::Found> Lookup::nearest(const Test& test) const {
  if (rules_.members.order != ParentOrder::Unordered) {
    for (const Holder& type : line_) {
      if (auto found = firstIn(type, test)) return found;
    }
    return std::nullopt;
  }
  // Each parent is searched on its own, and they must not find different members.
  std::optional<Found> found;
  std::unordered_set<const Type*> seen;
  for (std::vector<Holder> pending(line_.begin(), line_.begin() + (line_.empty() ? 0 : 1));
       !pending.empty();) {
    const Holder type = pending.back();
    pending.pop_back();
    if (!seen.insert(type.type()).second) continue;
    const std::optional<Found> own = firstIn(type, test);
    if (own && found) {
      throw RuntimeError(fmt::format("Ambiguous '{}': both {} and {} have it.", name_.text,
                                     titleOf(found->owner), titleOf(type)),
                         {"Give the child a member of this name, which can choose between them."});
    }
    const std::vector<Holder> parents = own ? std::vector<Holder>() : query_.parentsOf(type);
    pending.insert(pending.end(), parents.rbegin(), parents.rend());
    if (own) found = own;
  }
  return found;
}

// What a name means

std::optional<Lookup::Found> Lookup::property(Use use) const {
  const auto suits = [&](const Found& each) {
    return !each.is(use == Use::Read ? Modifier::Set : Modifier::Get);
  };
  const auto counts = [&](const Found& each) {
    if (!suits(each)) {
      query_.because("accessors",
                     rules_.members.pairsAccessors
                         ? "a getter and a setter are one property, which hides both of the parent's"
                         : "a getter and a setter are inherited one by one");
    }
    return (suits(each) || rules_.members.pairsAccessors) &&
           (isData(each) || rules_.hiding != Hiding::Signature);
  };
  if (const std::optional<Found> found = nearest(counts))
    return firstIn(found->owner, [&](const Found& each) { return isData(each) && suits(each); })
        .value_or(*found);
  // A parent may use a field that its children assign.
  if (query_.isOnThis() && !isOnClass_ && !query_.isSuper()) {
    for (const Holder& type : query_.order(value_)) {
      if (ownsAssignedField(type)) return Found{type, std::nullopt};
    }
  }
  return nearest(isAnyMember);
}

bool Lookup::seesProperty() const {
  return ranges::any_of(line_, [&](const Holder& type) { return firstIn(type, isData).has_value(); });
}

std::optional<Lookup::Found> Lookup::callee() const {
  const std::optional<Found> found = nearest(rules_.hiding == Hiding::Name ? isAnyMember : isMethod);
  if (!found) return property(Use::Read);
  if (isData(*found) && nearest(isMethod))
    query_.because("hiding", "a member hides all inherited ones of its name");
  return firstIn(found->owner, isMethod).value_or(*found);
}

std::vector<Slot> Lookup::overloads(Use use) const {
  const auto isWanted = [&](const Found& each) {
    return use == Use::Write ? each.is(Modifier::Set) : each.isMethod();
  };
  // A class that has constructors inherits none, and with several parents it has the first one's.
  const bool isInit = &name_ == &query_.initName();
  if (!isInit && !nearest(isWanted)) return {};
  std::vector<Slot> all;
  for (const Holder& type : line_) {
    const std::size_t nearer = all.size();
    for (const Found& each : membersOf(type)) {
      if (!isWanted(each) || isPassedOver(each)) continue;
      if (nearer > 0) {
        query_.because("hiding", rules_.hiding == Hiding::Name
                                     ? "a member hides all inherited ones of its name"
                                 : rules_.hiding == Hiding::Applicable
                                     ? "a method that applies hides all inherited ones"
                                     : "a method hides only an inherited one with the same parameters");
        if (rules_.hiding == Hiding::Name) return all;
      }
      const auto replaces = [&](const Slot& other) {
        return Members::haveSameParameters(other, *each.member) &&
               other.function()->isMarkedLike(*each.member->function()) &&
               (other.holder.type() != type.type() || Members::isStatic(other) == each.isStatic());
      };
      if (ranges::none_of(all, replaces)) all.push_back(*each.member);
    }
    if (isInit && !type.methods(name_).empty()) break;
  }
  return all;
}

// Whether it may be used

void Lookup::refuse(std::string note) const {
  const bool isWrite = query_.question() == Question::Write;
  const std::string message = value_.kind() == Kind::Object || query_.isSuper()
                                  ? fmt::format("Undefined property '{}'.", name_.text)
                              : isWrite ? "Only instances have fields."
                                        : "Only instances have properties.";
  throw RuntimeError::noAnswer(RuntimeError(message, {std::move(note)}));
}

void Lookup::check(const Found& found) const {
  const std::string owner = titleOf(found.owner);
  if (!canReach(found)) {
    if (&name_ == &query_.initName())
      throw RuntimeError(fmt::format("Only the class {} can call its private 'init'.", owner));
    refuse(query_.isBeside(*found.member) && rules_.members.privacy != Privacy::Dynamic
               ? fmt::format("{} does not inherit the private '{}'. Reach it through the type {}.",
                             titleOf(line_.front()), name_.text, owner)
               : fmt::format("'{}' is private to {}.", name_.text, owner));
  }
  if (found.isStatic()) {
    if (isOnClass_) return;
    const bool isSeen = rules_.members.instancesSeeStatics;
    query_.because("statics", isSeen ? "an instance can reach the static members of its class"
                                     : "only a class can reach its static members");
    if (!isSeen) refuse(fmt::format("'{0}' is static, so write {1}.{0}.", name_.text, owner));
    return;
  }
  if (isOnClass_ && !(found.member && found.isField() && rules_.members.sharesFields))
    refuse(fmt::format("'{}' is not static, so it needs an instance of {}.", name_.text, owner));
  if (value_.kind() == Kind::Nil)
    refuse(fmt::format("The {} whose '{}' is wanted is nil.", owner, name_.text));
  if (!rules_.members.repeatsAncestors || found.owner.type() == nullptr || &name_ == &query_.initName())
    return;
  if (query_.isSuper()) Parts::requireOne(query_, query_.home(), *line_.front().type());
  Parts::requireOne(query_, line_.front(), *found.owner.type());
}

void Lookup::refuseUnseen() const {
  for (const Holder& type : line_) {
    for (const Found& each : membersOf(type)) check(each);
  }
  if (!isTyped_ || query_.isSuper() || value_.kind() != Kind::Object) return;
  for (const Holder& type : query_.order(value_)) {
    if (membersOf(type).empty()) continue;
    query_.because("overload", "only the members of the declared type are seen");
    const std::string declared = titleOf(line_.front());
    refuse(fmt::format("{} has '{}', but the declared type here is {}. Declare it in {} too.", titleOf(type),
                       name_.text, declared, declared));
  }
}

// Where it is in the object

std::optional<Parts> Lookup::parts() const {
  if (!query_.hasReceiver() || !Parts::isLabelled(value_, rules_.members) || line_.empty())
    return std::nullopt;
  return Parts(query_, line_.front());
}

Slot Lookup::overrider(const Slot& method) const {
  if (Members::isStatic(method) || &name_ == &query_.initName() || (query_.isSuper() && !skipsOverrides()))
    return method;
  const std::optional<Parts> copies = parts();
  return members_.overrider(method, true, copies ? copies->pathToSeen() : Parts::Path());
}

const Name& Lookup::fieldName(const Found& field) const {
  const bool isInClass = field.isStatic() || (field.member && rules_.members.sharesFields);
  if (const auto copies = isInClass ? std::nullopt : parts()) return copies->fieldName(field.owner, name_);
  if (field.member) return members_.fieldNameOf(*field.member);
  // Two parents that each assign it have one each.
  const auto isRival = [&](const Holder& type) {
    return type.type() != field.owner.type() && ownsAssignedField(type);
  };
  const bool isOneOfTwo = rules_.members.redeclared == MemberRules::Redeclared::Hide &&
                          rules_.members.order == ParentOrder::Unordered &&
                          anyAlong(query_.order(value_), isRival);
  return isOneOfTwo ? query_.nameFor(titleOf(field.owner) + "." + name_.text) : name_;
}

}  // namespace paralox
