// The mirrors of the question, of values and of places. mirrors_members.cpp has those of slots.

#include "paralox/scripted/objects/mirrors.hpp"

#include <fmt/format.h>

#include <limits>

namespace paralox::scripted {
namespace {

std::string kindName(Kind kind) {
  switch (kind) {
    case Kind::Number: return "number";
    case Kind::Nil: return "nil";
    case Kind::Bool: return "bool";
    case Kind::String: return "string";
    case Kind::List: return "list";
    case Kind::Map: return "map";
    case Kind::Word: return "word";
    case Kind::Object: return "object";
    case Kind::Class: return "class";
    default: return "function";
  }
}

std::string kindName(Scope::Kind kind) {
  return kind == Scope::Kind::File ? "file" : kind == Scope::Kind::Body ? "class" : "function";
}

HostValue nameOrNil(std::string_view name) {
  return name.empty() ? HostValue() : HostValue(std::string(name));
}

std::string_view ownName(const Holder& value) {
  const Name* name = value.type() != nullptr ? value.type()->name : value.shape().name;
  if (name != nullptr) return name->text;
  return value.shape().function != nullptr ? value.shape().function->name : std::string_view();
}

bool holdsVariable(const Slot& slot) { return slot.function() != nullptr && slot.function()->isVariable; }

bool holdsMethod(const Slot& slot) {
  return slot.signature() != nullptr && kindName(slot.signature()->kind) == "function";
}

}  // namespace

bool isSame(const std::optional<Holder>& one, const std::optional<Holder>& other) {
  return one && other ? one->isSameAs(*other) : !one && !other;
}

bool isSame(const std::optional<Slot>& one, const std::optional<Slot>& other) {
  return one && other ? one->index == other->index && one->holder.isSameAs(other->holder) : !one && !other;
}

bool Ask::isSameAs(const Ask& other) const {
  return std::string_view(kind) == other.kind && name == other.name && isSame(receiver, other.receiver) &&
         isSame(member, other.member);
}

// Handles

const Mirrors::Entry& Mirrors::at(std::size_t handle) const {
  if (handle >= entries_.size()) throw Misuse("That mirror is not from this question.");
  return entries_[handle];
}

Slot Mirrors::slotAt(std::size_t handle) const {
  const Entry& entry = at(handle);
  if (const auto* value = std::get_if<Holder>(&entry)) return value->itself();
  if (const auto* member = std::get_if<Member>(&entry)) return member->slot;
  if (handle == 0)
    throw Misuse(
        "Its function uses 'ask', which exists only while a hook runs. Copy what it needs to variables.");
  throw Misuse("Its function uses a scope or an answer, which exists only while a hook runs.");
}

Slot Mirrors::capturedAt(std::size_t handle) const {
  return handle == needsForwarder_ ? *below_.proceeding().slot : slotAt(handle);
}

std::optional<Plan> Mirrors::planBelow(std::size_t handle) const {
  const auto found = plansBelow_.find(handle);
  return found != plansBelow_.end() ? std::optional(found->second) : std::nullopt;
}

std::size_t Mirrors::add(Entry entry) {
  entries_.push_back(std::move(entry));
  return entries_.size() - 1;
}

std::size_t Mirrors::handleOf(const Holder& value) {
  if (value.type() != nullptr) {
    const auto [entry, isNew] = typeHandles_.try_emplace(value.type(), entries_.size());
    return isNew ? add(value) : entry->second;
  }
  work += otherHandles_.size();
  for (const std::size_t handle : otherHandles_) {
    if (std::get<Holder>(entries_[handle]).isSameAs(value)) return handle;
  }
  return otherHandles_.emplace_back(add(value));
}

HostValue Mirrors::mirror(const Slot& slot, const Name* name) {
  const std::uint64_t key = (std::uint64_t{handleOf(slot.holder)} << 32U) | slot.index;
  const auto [entry, isNew] = slotHandles_.try_emplace(key, entries_.size());
  if (isNew)
    add(Member{slot, slot.index != Slot::kItself ? &slot.name() : name != nullptr ? name : ask_.name});
  return static_cast<double>(entry->second);
}

HostValue Mirrors::mirror(const Scope& scope) {
  const ScopeMirror wanted{{scope.kind, {}, scope.source, scope.start}, std::string(scope.name)};
  std::size_t handle = 0;
  for (; handle < entries_.size(); ++handle, ++work) {
    const auto* known = std::get_if<ScopeMirror>(&entries_[handle]);
    if (known != nullptr && known->scope == wanted.scope && known->name == wanted.name) break;
  }
  if (handle == entries_.size()) add(wanted);
  return HostValue::List{static_cast<double>(handle), kindName(scope.kind), nameOrNil(scope.name)};
}

std::string Mirrors::titleOf(const Holder& value) {
  const std::string_view name = ownName(value);
  if (!name.empty())
    return fmt::format("{} {}", Members::isClass(value) ? "class" : kindName(value.kind()), name);
  const std::string type = query_.typeName(value);
  return value.kind() == Kind::Object && type != "object" ? type + " instance" : kindName(value.kind());
}

std::string Mirrors::describe(std::uint32_t handle) {
  const Entry& entry = at(handle);
  if (const auto* value = std::get_if<Holder>(&entry)) return "<" + titleOf(*value) + ">";
  if (const auto* member = std::get_if<Member>(&entry)) {
    const Slot& slot = member->slot;
    const char* sort = holdsVariable(slot) ? "variable" : holdsMethod(slot) ? "method" : "field";
    if (slot.index == Slot::kItself) return fmt::format("<slot {}>", member->name->text);
    return fmt::format("<{} {} of {}>", sort, member->name->text, titleOf(slot.holder));
  }
  if (const auto* scope = std::get_if<ScopeMirror>(&entry))
    return fmt::format("<scope of {} {}>", kindName(scope->scope.kind),
                       scope->name.empty() ? "without a name" : scope->name);
  return handle == 0 ? fmt::format("<ask {} {}>", ask_.kind, ask_.name->text) : "<answer>";
}

// The question

HostValue Mirrors::question(Given /*arguments*/) {
  const bool isOnThis = ask_.hasQuerysReceiver && query_.isOnThis();
  return HostValue::List{0.0,      std::string(ask_.kind),          ask_.name->text,      query_.isSuper(),
                         isOnThis, static_cast<double>(ask_.count), mirror(ask_.receiver)};
}

HostValue Mirrors::member(Given /*arguments*/) { return mirror(ask_.member); }

HostValue Mirrors::argument(Given arguments) {
  return mirror(query_.argument(indexFrom(arguments[0], ask_.count)));
}

HostValue Mirrors::declaredType(Given arguments) {
  const auto& index = *arguments[0].as<HostValue::List>();
  if (!index.empty()) return mirror(query_.declaredType(indexFrom(index[0], ask_.count)));
  return ask_.receiver && ask_.hasQuerysReceiver ? mirror(query_.declaredReceiver()) : HostValue();
}

HostValue Mirrors::home(Given /*arguments*/) {
  return query_.isSuper() ? mirror(query_.home()) : HostValue();
}

HostValue Mirrors::global(Given arguments) {
  const Name& name = nameFor(arguments[0]);
  const std::optional<Holder> value = query_.global(name);
  return value ? mirror(value->itself(), &name) : HostValue();
}

HostValue Mirrors::switchedOn(Given arguments) {
  try {
    return mirrorAll(query_.switchedOn(textFrom(arguments[0])));
  } catch (const RuntimeError& undeclared) {
    throw Misuse(undeclared.message, undeclared.notes);
  }
}

HostValue Mirrors::mirrorBelow(const std::optional<Plan>& plan) {
  if (!plan || !plan->slot) return {};
  HostValue handle = mirror(*plan->slot);
  plansBelow_.insert_or_assign(handleFrom(handle), *plan);
  return handle;
}

HostValue Mirrors::answerBelow(Given /*arguments*/) {
  const std::optional<Plan> plan = below_.plan();
  const bool calls = plan && (plan->action == Plan::Action::Call || plan->action == Plan::Action::Enter);
  if (!calls || std::string_view(ask_.kind) == "construct") return mirrorBelow(plan);
  // To apply the slot to the question's operands would not do what such a plan does. A hook's code is made
  // for just these operands, and would not do for others.
  if (!below_.isCode(*plan) && !plan->isReversed && !plan->callsResult && !plan->receiverSlot &&
      isSame(plan->receiver, ask_.receiver))
    return mirrorBelow(plan);
  if (!needsForwarder_) needsForwarder_ = add(Member{*plan->slot, ask_.name});
  plansBelow_.insert_or_assign(*needsForwarder_, *plan);
  return static_cast<double>(*needsForwarder_);
}

HostValue Mirrors::proceeding(Given /*arguments*/) { return mirrorBelow(below_.proceeding()); }

HostValue Mirrors::because(Given arguments) {
  query_.because(arguments[0].isNil() ? "" : textFrom(arguments[0]), textFrom(arguments[1]));
  return {};
}

HostValue Mirrors::calling(Given arguments) {
  return static_cast<double>(add(Calling{slotFor(arguments[0]), slotFor(arguments[1])}));
}

// Values

HostValue Mirrors::facts(Given arguments) {
  if (const auto* member = std::get_if<Member>(&at(handleFrom(arguments[0]))))
    return HostValue::List{member->name->text, holdsMethod(member->slot), holdsVariable(member->slot)};
  const Holder value = valueFor(arguments[0]);
  return HostValue::List{nameOrNil(ownName(value)), kindName(value.kind())};
}

/// To a hook a class stands at the head of its own line, as a prototype does.
Order Mirrors::orderOf(const Holder& value) {
  return value.kind() == Kind::Class ? query_.lineOf(value) : query_.order(value);
}

Order Mirrors::searchOrder() {
  if (!ask_.receiver) return {};
  if (!ask_.hasQuerysReceiver || !query_.isSuper()) return orderOf(*ask_.receiver);
  return Members(query_, base_.model->memberRules()).order();
}

HostValue Mirrors::order(Given arguments) {
  return mirrorAll(arguments[0].isNil() ? searchOrder() : orderOf(valueFor(arguments[0])));
}

HostValue Mirrors::parents(Given arguments) { return mirrorAll(query_.parentsOf(valueFor(arguments[0]))); }

HostValue Mirrors::typeName(Given arguments) {
  const Holder value = valueFor(arguments[0]);
  for (const Holder& each : orderOf(value)) {
    ++work;
    if (each.type() != nullptr && each.type()->name != nullptr) return each.type()->name->text;
  }
  return query_.typeName(value);
}

HostValue Mirrors::distance(Given arguments) {
  if (arguments[1].isNil() || query_.isAny(valueFor(arguments[1]).type()))
    return std::numeric_limits<double>::infinity();
  const Type* wanted = valueFor(arguments[1]).type();
  if (wanted == nullptr) return {};
  const std::size_t handle = handleFrom(arguments[0]);
  if (std::exchange(measured_, handle) != handle) {
    distances_ = {};
    const std::optional<std::size_t> place = orderOf(valueFor(arguments[0])).placeOf(*wanted);
    work += place.value_or(0);
    return place ? HostValue(static_cast<double>(*place)) : HostValue();
  }
  if (distances_.empty()) {
    for (const Holder& each : orderOf(valueFor(arguments[0])))
      distances_.emplace(each.type(), distances_.size());
    work += distances_.size();
  }
  const auto found = distances_.find(wanted);
  return found != distances_.end() ? HostValue(static_cast<double>(found->second)) : HostValue();
}

HostValue Mirrors::items(Given arguments) { return mirrorAll(query_.itemsOf(valueFor(arguments[0]))); }

HostValue Mirrors::valueIn(Given arguments) { return mirror(query_.valueIn(slotFor(arguments[0]))); }

HostValue Mirrors::holds(Given arguments) {
  const Slot slot = slotFor(arguments[0]);
  const std::string& wanted = textFrom(arguments[1]);
  for (const Kind kind :
       {Kind::Object, Kind::Class, Kind::Nil, Kind::Bool, Kind::Number, Kind::List, Kind::Map}) {
    if (kindName(kind) == wanted)
      return slot.signature() != nullptr ? slot.signature()->kind == kind : query_.holds(slot, kind);
  }
  throw Misuse(R"('holds' expects "object", "class", "nil", "bool", "number", "list" or "map".)");
}

HostValue Mirrors::plain(Given arguments) {
  const auto plain = query_.plainValue(valueFor(arguments[0]));
  return plain ? HostValue::List{*plain} : HostValue::List{};
}

// Places

HostValue Mirrors::classOf(Given arguments) {
  const auto* known = std::get_if<ScopeMirror>(&at(handleFrom(arguments[0])));
  if (known == nullptr) throw Misuse("Expected a scope.");
  Scope scope = known->scope;
  scope.name = known->name;
  return mirror(query_.classOf(scope));
}

/// The line, and the scopes from the file inwards.
HostValue Mirrors::place(Given arguments) {
  std::optional<Place> place;
  if (handleFrom(arguments[0]) == 0) {
    place = query_.place();
  } else if (const Shape* function = functionIn(slotFor(arguments[0]))) {
    place = Query::placeOf(*function);
  }
  if (!place) return HostValue::List{HostValue(), HostValue::List{}};
  std::reverse(place->scopes.begin(), place->scopes.end());
  return HostValue::List{static_cast<double>(place->span.line), mirrorAll(place->scopes)};
}

}  // namespace paralox::scripted
