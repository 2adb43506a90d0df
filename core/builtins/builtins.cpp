#include "paralox/core/builtins/builtins.hpp"

namespace paralox {

std::string_view textIn(Machine& machine, Value text) {
  machine.spendOn(text.as<Text>()->bytes);
  return machine.strings.view(text);
}

std::string shownText(Machine& machine, Value value) {
  std::string text = machine.display.text(value);
  machine.spendOn(text.size());
  return text;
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
  for (const auto table : kBuiltInTables) {
    for (const Builtin& builtin : table())
      installBuiltIn(machine, machine.names.pin(builtin.name), newNative(machine, builtin));
  }
  for (const Builtin& helper : sortingHelpers())
    machine.loxBuiltIns.addHelper(machine.names.pin(helper.name), newNative(machine, helper));
  if (!machine.model.libraries().empty()) installLibraryBuiltIns(machine);
}

}  // namespace paralox
