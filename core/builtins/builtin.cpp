#include "paralox/core/builtins/builtin.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/core/vm/machine.hpp"

namespace paralox {

void refuseArgument(std::string_view name, std::string_view wanted, std::string_view got) {
  throw RuntimeError(fmt::format("'{}' expects {} but got {}.", name, wanted, got));
}

void Builtin::refuse(Machine& machine, Arguments arguments) const {
  const auto listed = std::count_if(parameters.begin(), parameters.end(),
                                    [](const Accepts& each) { return each.kinds != 0; });
  const std::size_t most = std::max(required, static_cast<std::size_t>(listed));
  if (arguments.size() < required || arguments.size() > most) {
    const std::string count =
        most == required ? std::to_string(most) : fmt::format("{} or {}", required, most);
    refuseArgument(name, count + (most == 1 ? " argument" : " arguments"), std::to_string(arguments.size()));
  }
  std::size_t wrong = 0;
  while (parameters[wrong].admits(kindOf(arguments[wrong]))) ++wrong;
  std::string wanted(parameters[wrong].description);
  if (most > 1) wanted += fmt::format(" as argument {}", wrong + 1);
  refuseArgument(name, wanted, machine.display.typeName(arguments[wrong]));
}

std::string_view textIn(Machine& machine, Value text) {
  machine.spendOn(text.as<Text>()->bytes);
  return machine.strings.view(text);
}

std::string shownText(Machine& machine, Value value) {
  std::string text = machine.display.text(value);
  machine.spendOn(text.size());
  return text;
}

Value constructMap(Machine& machine, std::size_t argumentCount) {
  if (argumentCount != 0) refuseArgument("Map", "0 arguments", std::to_string(argumentCount));
  return Value(machine.maps.make());
}

Value newNative(Machine& machine, const Builtin& builtin) {
  // A shape of its own lets one guard tell which built-in a call has met.
  Shape& shape = copyShape(machine.heap, machine.hierarchy.base(Kind::Native));
  shape.name = &machine.names.pin(builtin.name);
  auto* native = static_cast<Native*>(machine.heap.allocatePermanent(shape.id, Kind::Native, 2));
  native->builtin = &builtin;
  return Value(native);
}

void installBuiltIn(Machine& machine, const Name& name, Value value) {
  Global& global = machine.globals.byName(name);
  global.builtIn = value;
  if (!global.declared) global.undeclare();
}

void installBuiltIns(Machine& machine) {
  for (const Type* type : machine.hierarchy.builtInTypes())
    installBuiltIn(machine, *type->name, type->object);
  for (const auto group :
       {collectionBuiltIns, textBuiltIns, mathBuiltIns, objectBuiltIns, controlBuiltIns, systemBuiltIns}) {
    for (const Builtin& builtin : group())
      installBuiltIn(machine, machine.names.pin(builtin.name), newNative(machine, builtin));
  }
}

}  // namespace paralox
