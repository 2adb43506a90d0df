#include "paralox/core/state/generics.hpp"

#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/state/program_state.hpp"

namespace paralox {
namespace {

constexpr std::uint32_t kInlineMethods = 4;

Shape& emptyGeneric(ProgramState& state, Name& name) {
  return deriveShape(state.heap, state.hierarchy.base(Kind::Generic), {&name, nullptr}, [&](Shape& shape) {
    shape.name = &name;
    shape.capacity = kInlineMethods;
  });
}

}  // namespace

Value topLevelGeneric(ProgramState& state, Global& global) {
  if (global.generic.isUnset()) {
    Shape& shape = copyShape(state.heap, emptyGeneric(state, *global.name));
    shape.isSingleton = true;
    global.generic = Value(newObject(state.heap, shape));
  }
  return global.generic;
}

// The link to the enclosing generic is the one slot that is a field.
Value newLocalGeneric(ProgramState& state, Name& name, Value outer) {
  Shape& empty = emptyGeneric(state, name);
  Cell* generic = newObject(state.heap, empty);
  if (!outer.isNil()) appendSlot(state.heap, generic, withSlot(state.heap, empty, {&name, nullptr}), outer);
  return Value(generic);
}

Value enclosingGeneric(ProgramState& state, Value local) {
  const Shape& shape = shapeOf(state.heap, local);
  return shape.count > 0 && shape.slot(0).method == nullptr ? slotValue(state.heap, local.as(), 0)
                                                            : Value::nil();
}

void addMethod(ProgramState& state, Value generic, Value method) {
  Heap& heap = state.heap;
  Shape& shape = shapeOf(heap, generic);
  appendSlot(heap, generic.as(), withSlot(heap, shape, {shape.name, &shapeOf(heap, method)}), method);
  if (shape.isSingleton) shape.name->validity.kill();
}

void publish(ProgramState& state, const Name& name) {
  Global& global = state.globals.byName(name);
  if (global.published) return;
  topLevelGeneric(state, global);
  global.published = true;
  global.name->validity.kill();
  if (global.declared) return;
  global.watched.changed();
  global.undeclare();
}

}  // namespace paralox
