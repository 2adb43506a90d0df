#include "paralox/core/inspect/describer.hpp"

#include <algorithm>

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

using InfoKind = ValueInfo::Kind;

constexpr std::size_t kMostCharacters = 40;
constexpr std::size_t kMostItems = 4;
constexpr std::size_t kMostAncestors = 64;

/// The nearest named ancestor, unless it is so far off that finding it for every event would take long.
const Name* familyOf(Machine& machine, const Shape& shape) {
  std::size_t passed = 0;
  const Type* found = Ancestors(machine.hierarchy.prepare(*shape.lineage)).find([&](const Type* type) {
    return type->name != nullptr || ++passed == kMostAncestors;
  });
  return found != nullptr ? found->name : nullptr;
}

}  // namespace

/// A record, so that the collector updates `value` when it moves. Nothing marks it but `sweep`.
struct Describer::Tag final : Record {
  Tag(Value tagged, ValueInfo::Id identity, std::uint32_t count)
      : value(tagged), id(identity), number(count) {}
  void trace(Tracer& tracer) override { tracer.visit(value); }

  Value value;
  ValueInfo::Id id;
  std::uint32_t number;
};

void Describer::identify(Value value) {
  const Kind kind = kindOf(value);
  if (kind == Kind::Generic && tagOf(value) != nullptr) return;
  const bool isNumbered = !isFunction(kind) && shapeOf(machine_.heap, value).type == nullptr;
  tags_.emplace(machine_.heap.identityHash(value.as()),
                &machine_.heap.make<Tag>(value, ++lastId_, isNumbered ? ++objectCount_ : 0));
}

const Describer::Tag* Describer::tagOf(Value value) const {
  if (tags_.empty()) return nullptr;
  const auto [first, last] = tags_.equal_range(machine_.heap.identityHash(value.as()));
  const auto found =
      std::find_if(first, last, [&](const auto& entry) { return entry.second->value.is(value); });
  return found != last ? found->second : nullptr;
}

void Describer::sweep() {
  std::erase_if(tags_, [](const auto& entry) {
    return !(entry.second->marked = Tracer::survives(entry.second->value));
  });
}

std::shared_ptr<const FunctionInfo> Describer::describe(const Code& code) {
  std::shared_ptr<const FunctionInfo>& known = functions_[&code];
  if (known) return known;
  const Function& function = *code.function;
  FunctionInfo info{code.library != nullptr ? FunctionInfo::Kind::Model : FunctionInfo::Kind::Program,
                    function.name, function.span, function.parameters};
  for (const std::string_view name : function.captureNames) {
    if (!name.empty()) info.captures.emplace_back(name);
  }
  info.modifiers.assign(function.modifierNames.begin(), function.modifierNames.end());
  info.result = function.result;
  info.isVariable = function.isVariable;
  return known = std::make_shared<const FunctionInfo>(std::move(info));
}

std::shared_ptr<const FunctionInfo> Describer::describe(const Builtin& builtin) {
  std::shared_ptr<const FunctionInfo>& known = functions_[&builtin];
  if (known) return known;
  return known = std::make_shared<const FunctionInfo>(
             FunctionInfo{FunctionInfo::Kind::BuiltIn, std::string(builtin.name)});
}

ValueInfo Describer::describeFunction(Value value) {
  const Value function = namedPartOf(value);
  const Shape& shape = shapeOf(machine_.heap, function);
  ValueInfo info{.kind = shape.kind == Kind::Generic ? InfoKind::Generic : InfoKind::Function,
                 .text = shape.name != nullptr ? shape.name->text : ""};
  if (shape.kind == Kind::Native) {
    info.function = describe(*function.as<Native>()->builtin);
  } else if (shape.code != nullptr) {
    info.function = describe(*shape.code);
  }
  if (const Tag* tag = tagOf(function)) info.id = tag->id;
  if (kindOf(value) == Kind::Bound) {
    // A receiver can be a bound method in turn, and so on without end.
    const Value receiver = value.as<Bound>()->receiver;
    info.parts.push_back(describeAlone(namedPartOf(receiver)));
  }
  return info;
}

ValueInfo Describer::describeObject(Value value) {
  const Shape& shape = shapeOf(machine_.heap, value);
  const Name* own = shape.type != nullptr ? shape.type->name : nullptr;
  ValueInfo info{own != nullptr ? InfoKind::Named : InfoKind::Object};
  if (const Name* name = own != nullptr ? own : familyOf(machine_, shape)) info.text = name->text;
  if (const Tag* tag = tagOf(value)) {
    info.id = tag->id;
    info.number = tag->number;
  }
  return info;
}

/// Without what a list or map holds.
ValueInfo Describer::describeAlone(Value value) {
  if (value.isUnset()) return {InfoKind::Unset};
  switch (kindOf(value)) {
    case Kind::Nil: return {InfoKind::Nil};
    case Kind::Bool: return {value.isTruthy() ? InfoKind::True : InfoKind::False};
    case Kind::Number: return {.kind = InfoKind::Number, .number = value.number()};
    case Kind::Word: return {.kind = InfoKind::Word, .text = value.as<Word>()->name->text};
    case Kind::List: return {.kind = InfoKind::List, .isCut = value.as<List>()->size > 0};
    case Kind::Map: return {.kind = InfoKind::Map, .isCut = value.as<Map>()->size > 0};
    default: break;
  }
  if (!isText(value)) return isFunction(kindOf(value)) ? describeFunction(value) : describeObject(value);
  const bool isLong = value.as<Text>()->points > kMostCharacters;
  const Value start = isLong ? machine_.strings.slice(value, 0, kMostCharacters) : value;
  return {.kind = InfoKind::String, .isCut = isLong, .text = std::string(machine_.strings.view(start))};
}

ValueInfo Describer::describe(Value value) {
  ValueInfo info = describeAlone(value);
  if (!info.isCollection()) return info;
  const bool isMap = info.kind == InfoKind::Map;
  const std::size_t width = isMap ? 2 : 1;
  const std::size_t size = isMap ? value.as<Map>()->size : value.as<List>()->size;
  const std::size_t parts = std::min(size, kMostItems) * width;
  const std::span<Value> items = isMap ? Maps::entries(value.as<Map>()) : value.as<List>()->view();
  info.isCut = size > kMostItems;
  info.parts.reserve(parts);
  for (std::size_t i = 0; info.parts.size() < parts; i += width) {
    if (items[i].isUnset()) continue;  // A key that was removed.
    for (const Value part : items.subspan(i, width)) info.parts.push_back(describeAlone(part));
  }
  return info;
}

}  // namespace paralox
