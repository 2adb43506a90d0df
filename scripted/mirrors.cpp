// What a hook can learn of the program. It runs in another machine, so it can't be given the program's
// values. It gets numbers, which prelude.lox wraps as mirrors, and each question about one goes through the
// query. So the plan's guards cover all that the hook looked at.

#include "paralox/scripted/mirrors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace paralox::scripted {
namespace {

using Given = std::span<const HostValue>;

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

HostValue modifiersOf(const Slot& slot) {
  HostValue::List names;
  if (slot.function() == nullptr) return names;
  for (const std::string_view name : slot.function()->modifierNames) names.emplace_back(std::string(name));
  return names;
}

const std::string& textFrom(const HostValue& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  throw Misuse("Expected a string.");
}

}  // namespace

std::size_t indexFrom(const HostValue& value, std::size_t end) {
  const double* number = value.as<double>();
  if (number == nullptr) throw Misuse("Index must be a number.");
  if (!(*number >= 0 && *number < static_cast<double>(end)) || std::trunc(*number) != *number)
    throw Misuse("Index out of range.");
  return static_cast<std::size_t>(*number);
}

const Slot& Mirrors::slotAt(std::size_t handle) const {
  if (handle >= entries_.size()) throw Misuse("That mirror is not from this question.");
  return entries_[handle].slot;
}

Slot Mirrors::slotFor(const HostValue& handle) const { return slotAt(indexFrom(handle, entries_.size())); }

const Name& Mirrors::nameFor(const HostValue& text) const { return query_.nameFor(textFrom(text)); }

std::size_t Mirrors::handleOf(const Holder& value) {
  if (value.type() != nullptr) {
    const auto [entry, isNew] = typeHandles_.try_emplace(value.type(), entries_.size());
    if (!isNew) return entry->second;
  } else {
    for (const std::size_t handle : otherHandles_) {
      if (entries_[handle].slot.holder.isSameAs(value)) return handle;
    }
    otherHandles_.push_back(entries_.size());
  }
  entries_.push_back({value.itself(), false});
  return entries_.size() - 1;
}

HostValue Mirrors::mirror(const Slot& slot) {
  const std::size_t holder = handleOf(slot.holder);
  const auto [entry, isNew] = slotHandles_.try_emplace({holder, slot.index}, entries_.size());
  if (isNew) entries_.push_back({slot, true});
  return static_cast<double>(entry->second);
}

HostValue Mirrors::question() {
  return HostValue::List{std::string(kind_), name_.text, query_.isSuper(),
                         static_cast<double>(argumentCount()),
                         query_.hasReceiver() ? mirror(query_.receiver()) : HostValue()};
}

/// The value to write counts as one.
std::size_t Mirrors::argumentCount() const {
  const Question asked = query_.question();
  const bool writes = asked == Question::DefineField || asked == Question::DefineMethod;
  return writes ? 1 : query_.argumentCount();
}

HostValue Mirrors::describe(const HostValue& handle) {
  const Slot slot = slotFor(handle);
  if (isSlot(indexFrom(handle, entries_.size())))
    return HostValue::List{(slot.index == Slot::kItself ? name_ : slot.name()).text, mirror(slot.holder),
                           slot.signature() != nullptr, modifiersOf(slot)};
  const Name* name = slot.holder.type() != nullptr ? slot.holder.type()->name : slot.holder.shape().name;
  return HostValue::List{name != nullptr ? HostValue(name->text) : HostValue(), kindName(slot.holder.kind())};
}

HostValue Mirrors::caller() {
  const Function* method = query_.enclosingMethod();
  if (method == nullptr || !query_.hasReceiver()) return {};
  const Name& name = query_.nameFor(method->name);
  for (const Holder& holder : query_.order(query_.receiver())) {
    for (const Slot& slot : holder.methods(name)) {
      if (slot.signature()->function == method) return mirror(slot);
    }
    const auto field = holder.field(name);
    if (field && query_.valueIn(*field).shape().function == method) return mirror(*field);
  }
  return {};
}

/// To a hook a class stands at the head of its own line, as a prototype does.
Order Mirrors::orderOf(const Holder& value) {
  return value.kind() == Kind::Class ? query_.lineOf(value) : query_.order(value);
}

HostValue Mirrors::typeName(const Holder& value) {
  for (const Holder& each : orderOf(value)) {
    if (each.type() != nullptr && each.type()->name != nullptr) return each.type()->name->text;
  }
  return query_.typeName(value);
}

HostValue Mirrors::distance(const Holder& value, const HostValue& type) {
  if (type.isNil() || query_.isAny(valueFor(type).type())) return std::numeric_limits<double>::infinity();
  const Type* wanted = valueFor(type).type();
  const auto place = wanted != nullptr ? orderOf(value).placeOf(*wanted) : std::nullopt;
  return place ? HostValue(static_cast<double>(*place)) : HostValue();
}

HostValue Mirrors::slots(const Holder& value, const HostValue& name) {
  if (value.kind() != Kind::Object && value.kind() != Kind::Class) return HostValue::List{};
  if (name.isNil()) return mirrorAll(value.slots());
  // A hook that searches by name need know nothing of modifiers: it sees only what suits the question.
  const Members members(query_, base_.memberRules(), nameFor(name));
  const auto use = query_.question() == Question::Write ? Members::Use::Write : Members::Use::Read;
  auto own = value.methods(nameFor(name));
  const auto isHidden = [&](const Slot& method) {
    const bool isPlain = !Members::isAccessor(method) && !Members::isStatic(method) &&
                         !method.is(Modifier::Private) && !method.is(Modifier::Right);
    return !isPlain && !members.counts(method, use);
  };
  own.erase(std::remove_if(own.begin(), own.end(), isHidden), own.end());
  if (const auto field = value.field(members.fieldName())) own.insert(own.begin(), *field);
  return mirrorAll(own);
}

HostValue Mirrors::parameters(const Slot& slot) {
  const Shape& shape = slot.signature() != nullptr ? *slot.signature() : query_.valueIn(slot).shape();
  if (shape.function == nullptr) return {};
  HostValue::List types(shape.function->parameters.size());
  for (std::size_t i = 0; i < shape.annotations.size(); ++i) {
    if (shape.annotations[i] != nullptr) types[i] = mirror(query_.holderOf(*shape.annotations[i]));
  }
  return types;
}

HostValue Mirrors::candidates(Given arguments) {
  constexpr std::size_t kMostParameters = 256;
  const bool onlyApplicable = arguments[2] == HostValue(true);
  HostValue::List handles;
  for (const auto& each :
       base_.candidates(query_, nameFor(arguments[0]), indexFrom(arguments[1], kMostParameters))) {
    if (each.applies || !onlyApplicable) handles.push_back(mirror(each.slot));
  }
  return handles;
}

std::span<const Mirrors::Primitive> Mirrors::primitives() {
  static constexpr std::array kAll{
      Primitive{"_question", 0, [](Mirrors& m, Given) { return m.question(); }},
      Primitive{"_found", 0, [](Mirrors& m, Given) { return m.found ? m.mirror(*m.found) : HostValue(); }},
      Primitive{"_argument", 1,
                [](Mirrors& m, Given a) {
                  return m.mirror(m.query_.argument(indexFrom(a[0], m.argumentCount())));
                }},
      Primitive{
          "_home", 0,
          [](Mirrors& m, Given) { return m.query_.isSuper() ? m.mirror(m.query_.home()) : HostValue(); }},
      Primitive{"_caller", 0, [](Mirrors& m, Given) { return m.caller(); }},
      Primitive{"_searchOrder", 0,
                [](Mirrors& m, Given) {
                  return m.mirrorAll(m.query_.hasReceiver() ? ObjectModel::searchOrder(m.query_) : Order());
                }},
      Primitive{"_candidates", 3, [](Mirrors& m, Given a) { return m.candidates(a); }},
      Primitive{"_because", 2,
                [](Mirrors& m, Given a) {
                  return m.query_.because(a[0].isNil() ? "" : textFrom(a[0]), textFrom(a[1])), HostValue();
                }},
      Primitive{"_describe", 1, [](Mirrors& m, Given a) { return m.describe(a[0]); }},
      Primitive{"_typeName", 1, [](Mirrors& m, Given a) { return m.typeName(m.valueFor(a[0])); }},
      Primitive{"_order", 1, [](Mirrors& m, Given a) { return m.mirrorAll(m.orderOf(m.valueFor(a[0]))); }},
      Primitive{"_parents", 1,
                [](Mirrors& m, Given a) { return m.mirrorAll(m.query_.parentsOf(m.valueFor(a[0]))); }},
      Primitive{"_distance", 2, [](Mirrors& m, Given a) { return m.distance(m.valueFor(a[0]), a[1]); }},
      Primitive{"_slots", 2, [](Mirrors& m, Given a) { return m.slots(m.valueFor(a[0]), a[1]); }},
      Primitive{"_items", 1,
                [](Mirrors& m, Given a) { return m.mirrorAll(m.query_.itemsOf(m.valueFor(a[0]))); }},
      Primitive{"_valueIn", 1,
                [](Mirrors& m, Given a) { return m.mirror(m.query_.valueIn(m.slotFor(a[0]))); }},
      Primitive{"_parameters", 1, [](Mirrors& m, Given a) { return m.parameters(m.slotFor(a[0])); }},
      Primitive{"_plain", 1,
                [](Mirrors& m, Given a) -> HostValue {
                  const auto plain = m.query_.plainValue(m.valueFor(a[0]));
                  return plain ? HostValue::List{*plain} : HostValue::List{};
                }},
  };
  return kAll;
}

}  // namespace paralox::scripted
