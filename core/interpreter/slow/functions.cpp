// Making closures and generic functions, and calling a function that has no closure.

#include "paralox/core/interpreter/slow/operands.hpp"
#include "paralox/core/state/generics.hpp"

namespace paralox::slow {
namespace {

/// A closure's shape says which types its annotations came to.
ShapeId annotatedShape(Machine& machine, const Code& code, const Value* annotations) {
  const std::vector<ParameterInfo>& parameters = code.function->parameters;
  auto* shape = static_cast<Shape*>(&machine.heap.shape(code.closureShape));
  const auto annotate = [&](std::string_view written, auto record) {
    if (written.empty()) return;
    if (!machine.model.isType(shapeOf(machine.heap, *annotations)))
      throw RuntimeError("'" + std::string(written) + "' is not a type.");
    Type& type = machine.hierarchy.typeOf((annotations++)->as());
    shape = &deriveShape(machine.heap, *shape, {&type, nullptr}, [&](Shape& typed) { record(typed, &type); });
  };
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    annotate(parameters[i].annotation, [&](Shape& typed, Type* type) {
      typed.annotations.resize(parameters.size());
      typed.annotations[i] = type;
    });
  }
  annotate(code.function->result, [](Shape& typed, Type* type) { typed.result = type; });
  return shape->id;
}

}  // namespace

void makeClosure(Machine& machine) {
  const Operands at(machine);
  const Code& code = *at.insn.code;
  Closure* closure = newClosure(machine.heap, code);
  if (at.insn.op() == Op::TypedClosure) closure->shape = annotatedShape(machine, code, at.window());
  at.a() = Value(closure);
  fillCaptures(closure, code, at.frame);
  ++machine.pc;
}

void makeGeneric(Machine& machine) {
  const Operands at(machine);
  Name& name = *at.insn.name;
  finish(machine, at.insn.op() == Op::TopGeneric ? topLevelGeneric(machine, machine.globals.byName(name))
                                                 : newLocalGeneric(machine, name, at.b()));
}

void addMethod(Machine& machine) {
  const Operands at(machine);
  paralox::addMethod(machine, at.a(), at.b());
  ++machine.pc;
}

void callLifted(Machine& machine) {
  const Operands at(machine);
  const auto [frame, link] = liftedFrame(at.insn, at.frame);
  enterFrame(machine, frame, link, *at.insn.code);
}

void enterStep(Machine& machine) {
  const Operands at(machine);
  const Value method = at.frame[kClosureRegister].as<Closure>()->captures()[at.insn.c];
  passStepParameters(at.insn, at.frame);
  enterFrame(machine, at.window(), method, codeOf(method.as()));
}

}  // namespace paralox::slow
