// The mirrors of slots: how a hook finds them, and what it can learn of one.

#include <unordered_set>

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

  /// Code in a class means that class's private method, whatever its heirs have of that name.
  [[nodiscard]] std::optional<Slot> ownPrivate() const {
    if (!isOwn_ || !members_ || !mirrors_.ask_.hasQuerysReceiver) return std::nullopt;
    return members_->ownPrivate(query_.question() == Question::Write ? Members::Use::Write
                                                                     : Members::Use::Read);
  }
  [[nodiscard]] Slot overrider(const Slot& method) const { return members_->overrider(method, false); }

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
  if (const std::optional<Slot> own = search.ownPrivate())
    return HostValue::List{mirror(search.overrider(*own))};
  HostValue::List handles;
  for (const Holder& holder : start ? orderOf(*start) : searchOrder()) {
    search.collect(holder, handles);
    if (!wantsAll && !handles.empty()) break;
  }
  return handles;
}

HostValue Mirrors::rivals(Given arguments) {
  Search search(*this, nameFor(arguments[0]), std::nullopt);
  if (const std::optional<Slot> own = search.ownPrivate())
    return HostValue::List{mirror(search.overrider(*own))};
  HostValue::List handles;
  std::unordered_set<const Type*> overridden;
  for (const Holder& holder : searchOrder()) {
    HostValue::List own;
    if (!overridden.contains(holder.type())) search.collect(holder, own);
    if (own.empty()) continue;
    handles.push_back(own.front());
    if (handles.size() == 1 && isReachedByOneLine(holder)) break;
    for (const Holder& ancestor : orderOf(holder)) overridden.insert(ancestor.type());
    work += overridden.size();
  }
  return handles;
}

/// If so, all that comes after it in the receiver's order is an ancestor of its own.
bool Mirrors::isReachedByOneLine(const Holder& ancestor) {
  for (const Holder& holder : orderOf(*ask_.receiver)) {
    if (holder.shape().type == ancestor.shape().type) return true;
    if ((holder.type() != nullptr ? holder.type()->lineage : holder.shape().lineage)->parents.size() > 1)
      break;
  }
  return false;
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

std::optional<Slot> Mirrors::slotOf(const Function& method) {
  if (!ask_.receiver) return std::nullopt;
  const Name& name = query_.nameFor(method.name);
  std::vector<Slot> fields;
  for (const Holder& holder : orderOf(*ask_.receiver)) {
    ++work;
    for (const Slot& slot : holder.methods(name)) {
      if (slot.signature()->function == &method) return slot;
    }
    if (const auto field = holder.field(name)) fields.push_back(*field);
  }
  // To look into an instance's field would keep the answer from being kept, so that comes last.
  for (auto field = fields.rbegin(); field != fields.rend(); ++field) {
    if (query_.valueIn(*field).shape().function == &method) return *field;
  }
  return std::nullopt;
}

HostValue Mirrors::caller(Given /*arguments*/) {
  const Function* method = query_.enclosingMethod();
  if (method == nullptr || !ask_.receiver) return {};
  if (const std::optional<Slot> slot = slotOf(*method)) return mirror(*slot);
  // It may be a method of a generic function, which is in no class.
  if (!base_.dispatchesOnThis || !query_.hasReceiver()) return {};
  for (const auto& each : base_.model->candidates(query_, query_.nameFor(method->name), 0)) {
    if (each.slot.function() == method) return mirror(each.slot);
  }
  return {};
}

HostValue Mirrors::holder(Given arguments) {
  std::optional<Slot> slot = slotFor(arguments[0]);
  // A function that is being called or defined comes without the slot that has it.
  if (slot->index == Slot::kItself)
    slot = slot->function() != nullptr ? slotOf(*slot->function()) : std::nullopt;
  return slot ? mirror(slot->holder) : HostValue();
}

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
  std::span<const std::string_view> words;
  if (handleFrom(arguments[0]) == 0) {
    words = query_.classModifiers();
  } else if (const Slot slot = slotFor(arguments[0]);
             slot.index == Slot::kItself && slot.holder.type() != nullptr) {
    words = slot.holder.type()->modifiers;
  } else if (const Shape* declaration = declarationOf(slot)) {
    words = declaration->function->modifierNames;
  }
  HostValue::List names;
  for (const std::string_view word : words) names.emplace_back(std::string(word));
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
