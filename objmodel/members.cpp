#include "paralox/objmodel/members.hpp"

#include "paralox/objmodel/object_model.hpp"

namespace paralox {

MemberRules::MemberRules(const Settings& settings)
    : sharesFields(fieldsRule().in(settings)),
      instancesSeeStatics(staticsRule().in(settings)),
      writesHolder(writeRule().in(settings)),
      asksRightOperand(operandsRule().in(settings)) {}

Members::Members(Query& query, const MemberRules& rules, const Name& name)
    : query_(query),
      rules_(rules),
      name_(name),
      fieldName_(&name),
      isPlain_(query.isPlain(name)),
      isOnClass_(query.question() != Question::Call && isClass(query.receiver())) {
  if (!isPlain_ && query.question() != Question::Call) findPrivate();
}

bool Members::isClass(const Holder& holder) {
  return holder.type() != nullptr && holder.type()->name != nullptr && !holder.type()->isBuiltIn;
}

bool Members::isStatic(const Slot& member) {
  return member.is(Modifier::Static) && !member.function()->className.empty();
}

Order Members::order() const {
  const Holder receiver = query_.receiver();
  if (receiver.kind() != Kind::Class || !isOnClass_) return ObjectModel::searchOrder(query_);
  // Such a class is not in the order of its instances' ancestors by being an object, so it is asked for its
  // line.
  Order line = query_.lineOf(receiver);
  if (!query_.isSuper()) return line;
  const Holder home = query_.home();
  return home.type() != nullptr && line.skipPast(*home.type()) ? line : query_.ancestors(home);
}

// What a private name means depends on where it is written, and not on the receiver's class. So this comes
// before the search, and no subclass can get in its way.
void Members::findPrivate() {
  for (const Holder& holder : order()) {
    for (const Slot& variable : holder.variables(name_)) {
      if (!variable.is(Modifier::Private) || !canReach(variable)) continue;
      query_.because("", "a private name means the member of the class in which it is written");
      fieldName_ = &Query::uniqueName(variable);
      return;
    }
    for (const std::uint32_t index : holder.shape().findMethods(name_)) {
      const Slot method{holder, index};
      if (method.is(Modifier::Private) && canReach(method)) return void(privateHolder_ = holder);
    }
  }
}

bool Members::canReach(const Slot& member) const {
  if (member.is(Modifier::Private) && !query_.isBeside(member)) {
    query_.because("", "a private member can be reached only from the body of its class");
    return false;
  }
  if (!isStatic(member)) {
    const bool isOnClassToo =
        rules_.classIsPrototype || (member.function()->isVariable && rules_.sharesFields);
    return !isOnClass_ || isOnClassToo;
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
  const Holder receiver = query_.receiver();
  const bool isHidden = ownPrivate(query_.question() == Question::Write ? Use::Write : Use::Read).has_value();
  if (query_.isSuper() || isHidden || (isOnClass_ && !rules_.classIsPrototype)) return std::nullopt;
  return receiver.field(*fieldName_);
}

std::optional<Slot> Members::ownPrivate(Use use) const {
  if (!privateHolder_) return std::nullopt;
  for (const Slot& method : privateHolder_->methods(name_)) {
    if (!method.is(Modifier::Private) || !counts(method, use)) continue;
    query_.because("", "a private name means the member of the class in which it is written");
    return method;
  }
  return std::nullopt;
}

/// A field in a class is static, unless a `var` without that modifier put it there.
std::optional<Slot> Members::fieldIn(const Holder& holder) const {
  const std::optional<Slot> field = holder.field(*fieldName_);
  if (!field || isOnClass_ || !isClass(holder)) return field;
  const auto variables = holder.variables(name_);
  if (variables.empty()) return rules_.instancesSeeStatics ? field : std::nullopt;
  if (!isStatic(variables.front()))
    query_.because("fields", "a class's variable is one for all of its instances");
  return fieldName_ != &name_ || variables.front().is(Modifier::Private) || canReach(variables.front())
             ? field
             : std::nullopt;
}

std::optional<Slot> Members::memberIn(const Holder& holder, Use use) const {
  const bool isOwn = holder.isSameAs(query_.receiver()) && (!isOnClass_ || rules_.classIsPrototype);
  const std::optional<Slot> field = isOwn ? std::nullopt : fieldIn(holder);
  if (fieldName_ != &name_ || (field && !isOnClass_)) return field;
  // A class may have two methods of one name, a static one for itself and another for its instances.
  std::optional<Slot> second;
  for (const Slot& method : holder.methods(name_)) {
    if (!counts(method, use) || (field && field->index > method.index)) continue;
    if (isStatic(method) == isOnClass_) return method;
    if (!second) second = method;
  }
  return field ? field : second;
}

std::optional<Slot> Members::nearest(Use use) const {
  if (auto method = ownPrivate(use)) return method;
  for (const Holder& holder : order()) {
    if (auto member = memberIn(holder, use)) return member;
    if (!rules_.inherits && !query_.isSuper() && query_.question() != Question::Call) break;
  }
  return std::nullopt;
}

std::optional<Slot> Members::declaration() const {
  for (const Holder& holder : isPlain_ ? Order() : order()) {
    for (const Slot& variable : holder.variables(name_)) {
      const bool isPrivate = variable.is(Modifier::Private);
      if (isPrivate ? fieldName_ == &Query::uniqueName(variable) : fieldName_ == &name_ && canReach(variable))
        return variable;
    }
  }
  return std::nullopt;
}

}  // namespace paralox
