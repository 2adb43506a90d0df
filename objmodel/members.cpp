// The search itself. members_declared.cpp has the part that depends on where the code is written, and with
// which declared types.

#include "paralox/objmodel/members.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/objmodel/object_model.hpp"

namespace paralox {

using Privacy = MemberRules::Privacy;

namespace {

/// Where the `__` is in a name such as `_Door__code`, or 0.
std::size_t manglingIn(const MemberRules& rules, const Name& name) {
  const bool mayBe = rules.privacy == Privacy::Mangled && name.text.starts_with('_');
  const std::size_t at = mayBe ? name.text.find("__", 2) : std::string::npos;
  return at != std::string::npos && at + 2 < name.text.size() ? at : 0;
}

/// Python leaves out the underscores with which the name of a class starts.
std::string_view stemOf(std::string_view className) {
  const std::size_t start = className.find_first_not_of('_');
  return start == std::string_view::npos ? className : className.substr(start);
}

/// The name under which a class body would declare it.
const Name& unmangled(Query& query, const MemberRules& rules, const Name& name) {
  const std::size_t at = manglingIn(rules, name);
  if (at == 0 || !query.isPlain(name)) return name;
  const Name& declared = query.nameFor(std::string_view(name.text).substr(at + 2));
  return query.isPlain(declared) ? name : declared;
}

}  // namespace

Members::Members(Query& query, const MemberRules& rules, const Name& name)
    : query_(query),
      rules_(rules),
      name_(unmangled(query, rules, name)),
      fieldName_(&name),
      isPlain_(query.isPlain(name_)),
      isOnClass_(query.question() != Question::Call && isClass(query.receiver())) {
  if (query.question() == Question::Call) return;
  if (query.site().precedesSuperInit && rules.chainsInits) {
    query.because("chain", "an object does not exist until its parent's init has run");
    throw RuntimeError("Can't use 'this' before 'super.init'.");
  }
  if (!isPlain_ && (findMangled(name) || !findPrivate())) findDeclaration();
}

// Python has no privacy, only other names. So from here on the search is the usual one, for another name.
bool Members::findMangled(const Name& written) {
  const Function* method = query_.enclosingMethod();
  if (&written != &name_) {
    mangler_ = std::string_view(written.text).substr(1, manglingIn(rules_, written) - 1);
  } else if (rules_.privacy == Privacy::Mangled && query_.site().namesPrivate && method != nullptr &&
             !method->className.empty() && &name_ != &query_.initName()) {
    mangler_ = stemOf(method->className);
    fieldName_ = &mangled(mangler_);
    query_.because("private", fmt::format("in this class the private name stands for {}", fieldName_->text));
  }
  return !mangler_.empty();
}

const Name& Members::mangled(std::string_view className) const {
  return query_.nameFor(fmt::format("_{}__{}", stemOf(className), name_.text));
}

bool Members::isClass(const Holder& holder) {
  return holder.type() != nullptr && holder.type()->name != nullptr && !holder.type()->isBuiltIn;
}

bool Members::isStatic(const Slot& member) {
  return member.is(Modifier::Static) && !member.function()->className.empty();
}

bool Members::isPrivate(const Slot& member, const MemberRules& rules) {
  // Where a private member is one with a special name, the constructor can't be one.
  const bool isByName = rules.privacy == Privacy::Mangled || rules.privacy == Privacy::Branded;
  return member.is(Modifier::Private) && rules.privacy != Privacy::Ignored &&
         !(isByName && member.function()->isInitializer);
}

Order Members::order() const {
  const Holder receiver = query_.receiver();
  // Without one order for all of an object's classes, `super` can only mean the home's own parents.
  if (query_.isSuper() && rules_.order == ParentOrder::Unordered) return query_.ancestors(query_.home());
  if (query_.isSuper() && rules_.thisBinding == ThisBinding::Descriptor) requireHeir();
  if (receiver.kind() != Kind::Class || !isOnClass_) return ObjectModel::searchOrder(query_);
  // Such a class is no object, so its order would be that of the built-in type Class.
  Order line = query_.lineOf(receiver);
  if (!query_.isSuper()) return line;
  const Holder home = query_.home();
  return home.type() != nullptr && line.skipPast(*home.type()) ? line : query_.ancestors(home);
}

/// Python's `super` searches the receiver's order after the home, and has nothing else to fall back on.
void Members::requireHeir() const {
  const Holder receiver = query_.receiver();
  const Holder home = query_.home();
  if (!isClass(home) || (isOnClass_ ? query_.lineOf(receiver) : query_.order(receiver)).placeOf(*home.type()))
    return;
  query_.because("this", "super needs a receiver of the class in which it is written");
  throw RuntimeError(fmt::format("Can't use 'super' in {} when 'this' is of the class {}.",
                                 home.type()->name->text, query_.typeName(receiver)));
}

/// Whether the code at this place may use a private member.
bool Members::isInside(const Slot& member) const {
  if (!mangler_.empty()) return stemOf(member.function()->className) == mangler_;
  if (rules_.privacy != Privacy::Dynamic) return query_.isBeside(member);
  // A static variable is Ruby's `@@x`, which its class names without a receiver.
  return query_.isOnThis() || query_.question() == Question::Call ||
         (member.function()->isVariable && isStatic(member) && query_.isBeside(member));
}

bool Members::canReach(const Slot& member) const {
  if (!member.is(Modifier::Private) && !mangler_.empty()) return false;
  if (member.is(Modifier::Private) && !isInside(member)) {
    query_.because("private", rules_.privacy == Privacy::Ignored ? "private makes no difference"
                              : rules_.privacy == Privacy::Dynamic
                                  ? "a private member can be reached only on this"
                                  : "a private member can be reached only from the body of its class");
    if (isPrivate(member)) return false;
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
    if (&fieldNameOf(variable) != fieldName_ || (!isStatic(variable) && !rules_.sharesFields)) continue;
    if (!isStatic(variable)) query_.because("fields", "a class's variable is one for all of its instances");
    return canReach(variable) ? field : std::nullopt;
  }
  return rules_.instancesSeeStatics ? field : std::nullopt;
}

std::optional<Slot> Members::memberIn(const Holder& holder, Use use) const {
  const bool isOwn = holder.isSameAs(query_.receiver()) && (!isOnClass_ || rules_.classIsPrototype);
  std::optional<Slot> field = isOwn ? std::nullopt : fieldIn(holder);
  if (field && !isOnClass_ && isClass(holder)) return field;
  // A class may have two methods of one name, a static one for itself and another for its instances. Where
  // all of a class's members are just its attributes, the later replaces the earlier.
  std::optional<Slot> second;
  std::optional<bool> isProperty;
  for (const Slot& method : holder.methods(name_)) {
    // A property and a method can't both have the name.
    if (rules_.pairsAccessors && !method.is(Modifier::Right) && canReach(method)) {
      if (isProperty && *isProperty != isAccessor(method)) break;
      isProperty = isAccessor(method);
      if (field && field->index < method.index) field.reset();
    }
    if (!counts(method, use) || (field && field->index > method.index)) continue;
    const bool meansVariable = declaration_ && fieldName_ != &name_ && mangler_.empty();
    if (meansVariable && (isAccessor(method) || query_.question() != Question::Send || isBranded())) continue;
    if (isStatic(method) == isOnClass_ || rules_.hasOneTable()) return method;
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

std::optional<Slot> Members::nearestField() const {
  for (const Holder& holder : order()) {
    if (auto field = isClass(holder) ? fieldIn(holder) : std::nullopt) return field;
  }
  return std::nullopt;
}

// A value is looked at only if there is something behind it, so most plans depend on shapes alone.
Slot Members::pastHoles(Slot found) const {
  bool isBehind = false;
  for (const Holder& holder : rules_.inherits ? order() : Order()) {
    const std::optional<Slot> next = isBehind ? memberIn(holder, Use::Read) : std::nullopt;
    if (next && (found.signature() != nullptr || !query_.holds(found, Kind::Nil))) break;
    if (next) query_.because("missing", "a field that holds nil does not hide the inherited one");
    found = next.value_or(found);
    isBehind = isBehind || holder.isSameAs(found.holder);
  }
  return found;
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
