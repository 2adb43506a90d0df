// The part of a query that tells of declarations: where code is written, and with which types.

#include <algorithm>

#include "paralox/core/model/query_context.hpp"

namespace paralox {

bool Query::isOnThis() const { return site_.info.isOnThis && !callee_; }

const SiteInfo& Query::site() const { return site_.info; }

std::optional<Holder> Query::earlierClass() {
  if (question() != Question::NewClass || !site_.info.hasHome) return std::nullopt;
  const Type* type = home().type();
  return type != nullptr && type->name == &name() && !type->isBuiltIn ? std::optional(home()) : std::nullopt;
}

Holder Query::zeroOf(const Type* type) const {
  if (type == &state_.hierarchy.builtIn(BuiltInType::Number)) return constant(Value(0.0));
  return type == &state_.hierarchy.builtIn(BuiltInType::Bool) ? constant(Value::boolean(false)) : nil();
}

bool Query::assigns(const Holder& holder, const Name& name) {
  for (std::uint32_t index = 0; index < holder.shape().count; ++index) {
    const Shape* method = holder.shape().slot(index).method;
    if (method == nullptr || method->code == nullptr || method->function->modifiers.has(Modifier::Static))
      continue;
    const Buffer<Name*>& fields = method->code->ownFields;
    if (std::find(fields.begin(), fields.end(), &name) != fields.end()) return true;
  }
  return false;
}

std::optional<Operator> Query::op() const {
  return question() == Question::Operator ? operatorNamed(name().text) : std::nullopt;
}

std::optional<Holder> Query::passedType(std::uint8_t which, const std::function<Holder()>& value) {
  const std::vector<std::uint8_t>& declared = site_.info.declared;
  const auto found = std::find(declared.begin(), declared.end(), which);
  if (found == declared.end()) return std::nullopt;
  const Type* type =
      operand(kFirstArgument + argumentCount() + static_cast<std::size_t>(found - declared.begin())).type();
  // What was passed may be the stand-in for a class that was declared later.
  return type != nullptr && (value().kind() == Kind::Nil || isa(value(), *type))
             ? std::optional(constant(type->object))
             : std::nullopt;
}

std::optional<Holder> Query::declaredType(std::size_t index) {
  return passedType(static_cast<std::uint8_t>(index), [&] { return argument(index); });
}

std::optional<Holder> Query::declaredReceiver() {
  if (auto passed = passedType(SiteInfo::kReceiver, [&] { return receiver(); })) return passed;
  const Function* method = enclosingMethod();
  if (!isOnThis() || method == nullptr || method->className.empty()) return std::nullopt;
  const Name& name = nameFor(method->name);
  for (const Holder& holder : receiver().kind() == Kind::Class ? lineOf(receiver()) : order(receiver())) {
    for (const std::uint32_t index : holder.shape().findMethods(name)) {
      if (Slot{holder, index}.function() == method) return holder;
    }
  }
  return std::nullopt;
}

bool Query::isPlain(const Name& name) {
  if (name.isPlain)
    assumptions_.validities.push_back(&const_cast<Name&>(name).validity);  // NOLINT(*-const-cast)
  return name.isPlain;
}

bool Query::isUsed(const Name& name, MemberUse use) {
  const bool isSo = (name.uses & use) != 0;
  if (!isSo) assumptions_.validities.push_back(&const_cast<Name&>(name).validity);  // NOLINT(*-const-cast)
  return isSo;
}

bool Query::hasVariables() const { return state_.program.hasVariables(); }

bool Query::isBeside(const Slot& member) const {
  const Function* function = member.function();
  if (function == nullptr || site_.code == nullptr || site_.code->source != member.signature()->code->source)
    return false;
  const Position here = site_.code->function->at;
  return function->bodyStart != kNowhere && function->bodyStart < here && here < function->bodyEnd;
}

const Function* Query::variable() const { return site_.info.initializes ? site_.code->function : nullptr; }
const Name& Query::uniqueName(const Slot& variable) { return *variable.signature()->code->uniqueName; }
const Name& Query::uniqueName() const { return *site_.code->uniqueName; }

const Type& Query::typeOf(const Holder& value) {
  return value.type() != nullptr ? *value.type() : state_.hierarchy.typeOf(value.value_.as());
}

}  // namespace paralox
