// The search itself. members_declared.cpp has the part that depends on where the code is written, and with
// which declared types.

#include "paralox/objmodel/members.hpp"

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/objmodel/object_model.hpp"

namespace paralox {

using Privacy = MemberRules::Privacy;

Members::Members(Query& query, const MemberRules& rules, const Name& name)
    : query_(query),
      rules_(rules),
      name_(name),
      fieldName_(&name),
      isPlain_(query.isPlain(name)),
      isOnClass_(query.question() != Question::Call && isClass(query.receiver())) {
  if (query.question() == Question::Call) return;
  if (query.site().precedesSuperInit && rules.chainsInits) {
    query.because("chain", "an object does not exist until its parent's init has run");
    throw RuntimeError("Can't use 'this' before 'super.init'.");
  }
  if (!isPlain_ && !findPrivate()) findDeclaration();
}

bool Members::isClass(const Holder& holder) {
  return holder.type() != nullptr && holder.type()->name != nullptr && !holder.type()->isBuiltIn;
}

bool Members::isStatic(const Slot& member) {
  return member.is(Modifier::Static) && !member.function()->className.empty();
}

bool Members::isPrivate(const Slot& member) const {
  return member.is(Modifier::Private) && rules_.privacy != Privacy::Ignored;
}

Order Members::order() const {
  const Holder receiver = query_.receiver();
  // Without one order for all of an object's classes, `super` can only mean the home's own parents.
  if (query_.isSuper() && rules_.order == ParentOrder::Unordered) return query_.ancestors(query_.home());
  if (receiver.kind() != Kind::Class || !isOnClass_) return ObjectModel::searchOrder(query_);
  // Such a class is no object, so its order would be that of the built-in type Class.
  Order line = query_.lineOf(receiver);
  if (!query_.isSuper()) return line;
  const Holder home = query_.home();
  return home.type() != nullptr && line.skipPast(*home.type()) ? line : query_.ancestors(home);
}

bool Members::canReach(const Slot& member) const {
  if (member.is(Modifier::Private)) {
    const bool isDynamic = rules_.privacy == Privacy::Dynamic;
    const bool isInside =
        isDynamic ? query_.isOnThis() || query_.question() == Question::Call : query_.isBeside(member);
    if (!isInside) {
      query_.because("private", rules_.privacy == Privacy::Ignored ? "private makes no difference"
                                : isDynamic
                                    ? "a private member can be reached only on this"
                                    : "a private member can be reached only from the body of its class");
      if (rules_.privacy != Privacy::Ignored) return false;
    }
  }
  if (!isStatic(member)) {
    if (member.function()->isVariable) return !isOnClass_ || rules_.sharesFields || rules_.classIsPrototype;
    return !isOnClass_ || rules_.classIsPrototype ||
           (rules_.thisBinding == ThisBinding::Descriptor && !isAccessor(member));
  }
  if (isOnClass_) return true;
  // Neither a construction nor a generic function's bare name ever means a static method.
  if (query_.question() == Question::Call) return false;
  query_.because("statics", rules_.instancesSeeStatics
                                ? "an instance can reach the static members of its class"
                                : "only a class can reach its static members");
  return rules_.instancesSeeStatics;
}

bool Members::counts(const Slot& method, Use use) const {
  return !method.is(Modifier::Right) && method.is(Modifier::Set) == (use == Use::Write) && canReach(method);
}

std::optional<Slot> Members::ownField() const {
  const bool isHidden =
      isBarred_ || ownPrivate(query_.question() == Question::Write ? Use::Write : Use::Read);
  if (query_.isSuper() || isHidden || (isOnClass_ && !rules_.classIsPrototype)) return std::nullopt;
  return query_.receiver().field(*fieldName_);
}

/// A field in a class is static, unless a `var` without that modifier put it there.
std::optional<Slot> Members::fieldIn(const Holder& holder) const {
  const std::optional<Slot> field = holder.field(*fieldName_);
  if (!field || isOnClass_ || !isClass(holder)) return field;
  for (const Slot& variable : holder.variables(name_)) {
    if (&fieldNameOf(variable) != fieldName_) continue;
    if (!isStatic(variable)) query_.because("fields", "a class's variable is one for all of its instances");
    return canReach(variable) ? field : std::nullopt;
  }
  return rules_.instancesSeeStatics ? field : std::nullopt;
}

std::optional<Slot> Members::memberIn(const Holder& holder, Use use) const {
  const bool isOwn = holder.isSameAs(query_.receiver()) && (!isOnClass_ || rules_.classIsPrototype);
  const std::optional<Slot> field = isOwn ? std::nullopt : fieldIn(holder);
  if (field && !isOnClass_) return field;
  // A class may have two methods of one name, a static one for itself and another for its instances. Where
  // all of a class's members are just its attributes, the later replaces the earlier.
  const bool hasOneTable = rules_.thisBinding == ThisBinding::Descriptor;
  std::optional<Slot> second;
  for (const Slot& method : holder.methods(name_)) {
    if (!counts(method, use) || (field && field->index > method.index)) continue;
    if (declaration_ && fieldName_ != &name_ && (isAccessor(method) || query_.question() != Question::Send))
      continue;
    if (isStatic(method) == isOnClass_ || hasOneTable) return method;
    if (!second) second = method;
  }
  return field ? field : second;
}

/// For a holder that has nothing to offer: whether what it has of this name keeps the search from going on.
bool Members::hidesRest(const Holder& holder) const {
  if (isPlain_) return false;
  return ranges::any_of(holder.methods(name_), [&](const Slot& method) {
    if (rules_.privacy == Privacy::Dynamic && method.is(Modifier::Private) &&
        isStatic(method) == isOnClass_ && method.is(Modifier::Set) == (query_.question() == Question::Write))
      return true;
    if (method.is(Modifier::Right) || !canReach(method)) return false;
    if (isAccessor(method)) {
      query_.because("accessors",
                     rules_.pairsAccessors
                         ? "a getter and a setter are one property, which hides both of the parent's"
                         : "a getter and a setter are inherited one by one");
    }
    return rules_.pairsAccessors;
  });
}

std::optional<Slot> Members::search(const Order& holders, Use use) const {
  std::optional<Holder> start;
  for (const Holder& holder : holders) {
    if (!start) start = holder;
    if (auto member = memberIn(holder, use)) return refuseAmbiguity(*start, use), member;
    if (hidesRest(holder) || (!rules_.inherits && !query_.isSuper() && query_.question() != Question::Call))
      break;
  }
  return std::nullopt;
}

std::optional<Slot> Members::nearest(Use use) const {
  if (const auto method = ownPrivate(use)) return overrider(*method, false);
  if (isBarred_) return std::nullopt;
  if (!rules_.usesDeclaredReceiver()) return search(order(), use);
  const std::optional<Slot> found = search(declaredOrder(), use);
  if (!found) return search(order(), use);
  return found->signature() != nullptr ? overrider(*found, false) : found;
}

}  // namespace paralox
