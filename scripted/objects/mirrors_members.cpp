// The mirrors of slots: how a hook finds them, and what it can learn of one.

#include "paralox/scripted/objects/mirrors.hpp"

namespace paralox::scripted {

/// A hook that searches by name need know nothing of modifiers, as it sees only what suits the question.
class Mirrors::Search {
 public:
  /// `start` is the value whose order is searched. With none it is the question's own search.
  Search(Mirrors& mirrors, const Name& name, const std::optional<Holder>& start)
      : mirrors_(mirrors),
        query_(mirrors.query_),
        rules_(mirrors.base_.model->memberRules()),
        name_(name),
        isOwn_(!start),
        start_(start ? start : mirrors.ask_.receiver) {
    // A new class or literal has no receiver yet.
    if (query_.hasReceiver() || query_.question() == Question::Call) members_.emplace(query_, rules_, name);
  }

  /// A field first, and then the methods, newest first.
  void collect(const Holder& holder, HostValue::List& handles) {
    ++mirrors_.work;
    if (holder.kind() != Kind::Object && holder.kind() != Kind::Class) return;
    if (const auto field = holder.field(members_ ? members_->fieldName() : name_))
      handles.push_back(mirrors_.mirror(*field));
    for (const Slot& method : holder.methods(name_)) {
      if (suits(method)) handles.push_back(mirrors_.mirror(method));
    }
  }

 private:
  bool suits(const Slot& method) {
    const bool writes = query_.question() == Question::Write;
    if (method.is(Modifier::Right) || (Members::isAccessor(method) && method.is(Modifier::Set) != writes))
      return false;
    const bool isStatic = Members::isStatic(method);
    const bool isOnClass = start_ && Members::isClass(*start_);
    if (!isStatic && !Members::isAccessor(method) && !method.is(Modifier::Private) && !(isOwn_ && isOnClass))
      return true;
    if (members_ && isAboutReceiver()) return members_->canReach(method);
    const bool isOfThisSide = isStatic ? isOnClass || rules_.instancesSeeStatics
                                       : !(isOwn_ && isOnClass) || rules_.classIsPrototype;
    return isOfThisSide && (!Members::isPrivate(method, rules_) || query_.isBeside(method));
  }

  /// Whether the search starts from the query's receiver or one of its ancestors.
  bool isAboutReceiver() {
    if (!mirrors_.ask_.receiver || !mirrors_.ask_.hasQuerysReceiver) return false;
    if (!isAboutReceiver_) {
      isAboutReceiver_ = start_->isSameAs(*mirrors_.ask_.receiver) ||
                         (start_->type() != nullptr &&
                          mirrors_.orderOf(*mirrors_.ask_.receiver).placeOf(*start_->type()).has_value());
    }
    return *isAboutReceiver_;
  }

  Mirrors& mirrors_;
  Query& query_;
  const MemberRules& rules_;
  const Name& name_;
  bool isOwn_;
  std::optional<Holder> start_;
  std::optional<Members> members_;
  std::optional<bool> isAboutReceiver_;
};

HostValue Mirrors::slots(Given arguments) {
  const Holder value = valueFor(arguments[0]);
  HostValue::List handles;
  if (value.kind() != Kind::Object && value.kind() != Kind::Class) return handles;
  if (arguments[1].isNil()) return mirrorAll(value.slots());
  Search(*this, nameFor(arguments[1]), value).collect(value, handles);
  return handles;
}

HostValue Mirrors::slotsAlong(Given arguments) {
  const auto start = arguments[0].isNil() ? std::nullopt : std::optional(valueFor(arguments[0]));
  const bool wantsAll = arguments[2] == HostValue(true);
  Search search(*this, nameFor(arguments[1]), start);
  HostValue::List handles;
  for (const Holder& holder : start ? orderOf(*start) : searchOrder()) {
    search.collect(holder, handles);
    if (!wantsAll && !handles.empty()) break;
  }
  return handles;
}

HostValue Mirrors::declarations(Given arguments) {
  const Holder value = valueFor(arguments[0]);
  if (value.kind() != Kind::Object && value.kind() != Kind::Class) return HostValue::List{};
  if (arguments[1].isNil()) return mirrorAll(value.variables());
  auto all = value.methods(nameFor(arguments[1]));
  for (const Slot& variable : value.variables(nameFor(arguments[1]))) all.push_back(variable);
  return mirrorAll(all);
}

HostValue Mirrors::candidates(Given arguments) {
  constexpr std::size_t kMostParameters = 256;
  const bool onlyApplicable = arguments[2] == HostValue(true);
  const Question question = query_.question();
  HostValue::List handles;
  if (question == Question::NewClass || question == Question::NewLiteral) return handles;
  for (const auto& each :
       base_.model->candidates(query_, nameFor(arguments[0]), indexFrom(arguments[1], kMostParameters))) {
    ++work;
    if (each.applies || !onlyApplicable) handles.push_back(mirror(each.slot));
  }
  return handles;
}

HostValue Mirrors::caller(Given /*arguments*/) {
  const Function* method = query_.enclosingMethod();
  if (method == nullptr || !ask_.receiver) return {};
  const Name& name = query_.nameFor(method->name);
  for (const Holder& holder : orderOf(*ask_.receiver)) {
    ++work;
    for (const Slot& slot : holder.methods(name)) {
      if (slot.signature()->function == method) return mirror(slot);
    }
    const auto field = holder.field(name);
    if (field && query_.valueIn(*field).shape().function == method) return mirror(*field);
  }
  // It may be a method of a generic function, which is in no class.
  if (!base_.dispatchesOnThis || !query_.hasReceiver()) return {};
  for (const auto& each : base_.model->candidates(query_, name, 0)) {
    if (each.slot.function() == method) return mirror(each.slot);
  }
  return {};
}

HostValue Mirrors::holder(Given arguments) { return mirror(slotFor(arguments[0]).holder); }

const Shape* Mirrors::declarationOf(const Slot& slot) {
  if (slot.signature() != nullptr) return slot.function() != nullptr ? slot.signature() : nullptr;
  const Name& name = slot.name();
  for (const Holder& holder : query_.hasVariables() ? orderOf(slot.holder) : Order()) {
    ++work;
    if (const auto named = holder.variables(name); !named.empty()) return named.front().signature();
    for (const Slot& variable : name.isUnique ? holder.variables() : std::vector<Slot>()) {
      if (&Query::uniqueName(variable) == &name) return variable.signature();
    }
  }
  return nullptr;
}

const Shape* Mirrors::functionIn(const Slot& slot) {
  if (const Shape* declaration = declarationOf(slot)) return declaration;
  // An instance's field is data, and to look into it would keep the answer from being kept.
  if (slot.holder.type() == nullptr) return nullptr;
  const Shape& held = query_.valueIn(slot).shape();
  return held.function != nullptr ? &held : nullptr;
}

HostValue Mirrors::modifiers(Given arguments) {
  HostValue::List names;
  if (const Shape* declaration = declarationOf(slotFor(arguments[0]))) {
    for (const std::string_view name : declaration->function->modifierNames)
      names.emplace_back(std::string(name));
  }
  return names;
}

HostValue Mirrors::annotation(Given arguments) {
  const Shape* function = functionIn(slotFor(arguments[0]));
  return function != nullptr && function->result != nullptr ? mirror(query_.holderOf(*function->result))
                                                            : HostValue();
}

HostValue Mirrors::parameters(Given arguments) {
  const Slot slot = slotFor(arguments[0]);
  const Shape& shape = slot.signature() != nullptr ? *slot.signature() : query_.valueIn(slot).shape();
  if (shape.function == nullptr) return {};
  HostValue::List types(shape.function->parameters.size());
  if (base_.dispatchesOnThis && shape.function->isMethod && Members::isClass(slot.holder) &&
      !Members::isStatic(slot))
    types.front() = mirror(slot.holder);
  for (std::size_t i = 0; i < shape.annotations.size(); ++i) {
    if (shape.annotations[i] != nullptr) types[i] = mirror(query_.holderOf(*shape.annotations[i]));
  }
  return types;
}

}  // namespace paralox::scripted
