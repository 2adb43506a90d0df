#include "paralox/core/inspect/describe.hpp"

#include <fmt/format.h>

#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

constexpr std::size_t kMostCharacters = 40;
constexpr std::size_t kMostItems = 4;
constexpr std::size_t kMostAncestors = 64;

std::string describeAlone(Machine& machine, Value value);

std::string describeFunction(Machine& machine, Value value) {
  const std::string name = nameOf(machine, value);
  const bool isBound = value.as()->kind == Kind::Bound;
  const Function* function = shapeOf(machine.heap, isBound ? value.as<Bound>()->target : value).function;
  std::string text = name.empty() && function != nullptr ? fmt::format("<fn at line {}", function->span.line)
                                                         : "<fn " + name;
  if (isBound) {
    const Value receiver = value.as<Bound>()->receiver;
    text += " of " + (isFunction(kindOf(receiver)) ? machine.display.text(receiver)
                                                   : describeAlone(machine, receiver));
  }
  return text + ">";
}

/// The nearest named ancestor, unless it is so far off that finding it for every event would take long.
std::string familyOf(Machine& machine, Value object) {
  std::size_t passed = 0;
  const Type* found =
      Ancestors(machine.hierarchy.prepare(*shapeOf(machine.heap, object).lineage))
          .find([&](const Type* type) { return type->name != nullptr || ++passed == kMostAncestors; });
  return found != nullptr && found->name != nullptr ? found->name->text : "object";
}

/// Without what a list or map holds.
std::string describeAlone(Machine& machine, Value value) {
  const Kind kind = kindOf(value);
  if (isFunction(kind)) return describeFunction(machine, value);
  if (kind == Kind::List) return value.as<List>()->size == 0 ? "[]" : "[...]";
  if (kind == Kind::Map) return value.as<Map>()->size == 0 ? "{}" : "{...}";
  if (isText(value) && value.as<Text>()->points > kMostCharacters) {
    return machine.display.text(machine.strings.slice(value, 0, kMostCharacters), true) + "...";
  }
  if (kind != Kind::Object || !nameOf(machine, value).empty()) return machine.display.text(value, true);
  const auto number = machine.reporter ? machine.reporter->numberOf(value.as()) : std::nullopt;
  return number ? fmt::format("{}#{}", familyOf(machine, value), *number) : machine.display.text(value);
}

}  // namespace

std::string nameOf(const Machine& machine, Value value) {
  const Shape& shape = shapeOf(machine.heap, namedPartOf(value));
  const Name* name = shape.type != nullptr ? shape.type->name : shape.name;
  return name != nullptr ? name->text : "";
}

std::string describe(Machine& machine, Value value) {
  const bool isMap = kindOf(value) == Kind::Map;
  if (!isMap && kindOf(value) != Kind::List) return describeAlone(machine, value);
  const std::span<Value> items = isMap ? Maps::entries(value.as<Map>()) : value.as<List>()->view();
  std::string text;
  std::size_t shown = 0;
  for (std::size_t i = 0; i < items.size() && shown <= kMostItems; i += isMap ? 2 : 1) {
    if (items[i].isUnset()) continue;
    if (shown > 0) text += ", ";
    if (shown++ == kMostItems) {
      text += "...";
    } else {
      text += describeAlone(machine, items[i]) + (isMap ? ": " + describeAlone(machine, items[i + 1]) : "");
    }
  }
  return isMap ? "{" + text + "}" : "[" + text + "]";
}

}  // namespace paralox
