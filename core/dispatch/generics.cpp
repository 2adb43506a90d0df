#include "paralox/core/dispatch/generics.hpp"

#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

constexpr std::uint32_t kInlineMethods = 4;

Shape& emptyGeneric(Machine& machine, Name& name) {
  return deriveShape(machine.heap, machine.hierarchy.base(Kind::Generic), {&name, nullptr},
                     [&](Shape& shape) {
                       shape.name = &name;
                       shape.capacity = kInlineMethods;
                     });
}

}  // namespace

Value topLevelGeneric(Machine& machine, Global& global) {
  if (global.generic.isUnset()) {
    Shape& shape = copyShape(machine.heap, emptyGeneric(machine, *global.name));
    shape.isSingleton = true;
    global.generic = Value(newObject(machine.heap, shape));
  }
  return global.generic;
}

// The link to the enclosing generic is the one slot that is a field.
Value newLocalGeneric(Machine& machine, Name& name, Value outer) {
  Shape& empty = emptyGeneric(machine, name);
  Cell* generic = newObject(machine.heap, empty);
  if (!outer.isNil())
    appendSlot(machine.heap, generic, withSlot(machine.heap, empty, {&name, nullptr}), outer);
  return Value(generic);
}

Value enclosingGeneric(Machine& machine, Value local) {
  const Shape& shape = shapeOf(machine.heap, local);
  return shape.count > 0 && shape.slot(0).method == nullptr ? slotValue(machine.heap, local.as(), 0)
                                                            : Value::nil();
}

void addMethod(Machine& machine, Value generic, Value method) {
  Heap& heap = machine.heap;
  Shape& shape = shapeOf(heap, generic);
  appendSlot(heap, generic.as(), withSlot(heap, shape, {shape.name, &shapeOf(heap, method)}), method);
  if (shape.isSingleton) shape.name->validity.kill();
}

void publish(Machine& machine, const Name& name) {
  Global& global = machine.globals.byName(name);
  if (global.published) return;
  topLevelGeneric(machine, global);
  global.published = true;
  global.name->validity.kill();
  if (global.declared) return;
  global.watched.changed();
  global.undeclare();
}

}  // namespace paralox
