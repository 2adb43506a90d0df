// Reflection: the built-ins that look at an object, copy it, or change its parents. Where the object models
// differ, as in what may be a type or a parent or which slots are seen, these ask the model.

#include "paralox/core/runtime/objects.hpp"

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/members.hpp"

namespace paralox {
namespace {

constexpr std::size_t kMostParents = 255;

Value isa(Machine& machine, Arguments arguments) {
  if (!machine.model.isType(shapeOf(machine.heap, arguments[1]))) {
    refuseArgument("isa", "a type as argument 2", machine.display.typeName(arguments[1]));
  }
  const Type& type = machine.hierarchy.typeOf(arguments[1].as());
  const Shape& shape = shapeOf(machine.heap, arguments[0]);
  // No object descends from a built-in type, so its order need not be sound, nor searched.
  if (type.isBuiltIn && shape.kind == Kind::Object)
    return Value::boolean(&type == &machine.hierarchy.builtIn(BuiltInType::Any));
  const bool found = machine.hierarchy.isa(shape, type);
  machine.spendOn(std::max<std::size_t>(shape.lineage->depth, shape.lineage->merged.size()));
  return Value::boolean(found);
}

Value parents(Machine& machine, Arguments arguments) {
  const Shape& shape = shapeOf(machine.heap, arguments[0]);
  List* result = newList(machine.heap);
  for (const Type* parent : (shape.type != nullptr ? shape.type->lineage : shape.lineage)->parents) {
    append(machine.heap, result, parent->object);
  }
  return Value(result);
}

/// Each ancestor of each parent may be compared with the head of every parent's order.
std::size_t workToMerge(Hierarchy& hierarchy, const Types& parents) {
  std::size_t ancestors = parents.size();
  for (const Type* parent : parents) {
    for (Ancestors rest(hierarchy.prepare(*parent->lineage)); !rest.empty(); rest.advance()) ++ancestors;
  }
  return ancestors * parents.size();
}

Value setParents(Machine& machine, Arguments arguments) {
  const std::span<Value> values = arguments[1].as<List>()->view();
  if (values.size() > kMostParents) throw RuntimeError("Can't have more than 255 parents.");
  std::vector<const Shape*> shapes;
  for (const Value parent : values) shapes.push_back(&shapeOf(machine.heap, parent));
  machine.model.checkParents(shapeOf(machine.heap, arguments[0]), shapes);
  Types types;
  for (const Value parent : values) types.push_back(&machine.hierarchy.typeOf(parent.as()));
  machine.spendOn(shapeOf(machine.heap, arguments[0]).count + workToMerge(machine.hierarchy, types));
  reparent(machine.heap, machine.hierarchy, arguments[0].as(), types);
  return Value::nil();
}

Value fields(Machine& machine, Arguments arguments) {
  const Shape& shape = shapeOf(machine.heap, arguments[0]);
  machine.spendOn(shape.count);
  List* names = newList(machine.heap);
  Reflection reflection(machine.caches.context(), Question::Inspect, arguments[0]);
  for (std::uint32_t i = 0; i < shape.count; ++i) {
    if (shape.slot(i).method != nullptr || !reflection.sees(i)) continue;
    const std::string& name = shape.slot(i).name->text;
    machine.spendOn(name.size());
    append(machine.heap, names, machine.strings.make(name));
  }
  return Value(names);
}

std::optional<std::uint32_t> ownField(Machine& machine, Arguments arguments) {
  const Name* name = machine.names.find(textIn(machine, arguments[1]));
  const auto slot = name != nullptr ? shapeOf(machine.heap, arguments[0]).findField(*name) : std::nullopt;
  return slot && Reflection(machine.caches.context(), Question::Inspect, arguments[0]).sees(*slot)
             ? slot
             : std::nullopt;
}

Value has(Machine& machine, Arguments arguments) {
  if (kindOf(arguments[0]) == Kind::Map)
    return Value::boolean(
        !machine.maps.get(arguments[0].as<Map>(), machine.spendOnKey(arguments[1])).isUnset());
  if (!isText(arguments[1]))
    refuseArgument("has", "a string as argument 2", machine.display.typeName(arguments[1]));
  return Value::boolean(ownField(machine, arguments).has_value());
}

Value getField(Machine& machine, Arguments arguments) {
  const auto slot = ownField(machine, arguments);
  if (!slot)
    throw RuntimeError::undefined(RuntimeError::Unknown::Member,
                                  std::string(machine.strings.view(arguments[1])));
  return slotValue(machine.heap, arguments[0].as(), *slot);
}

/// Does what `object.name = value` would, so the model is asked, and may answer with a function to run.
void setField(Machine& machine, const Builtin& /*itself*/, Arguments arguments) {
  Site site({.question = Question::Write, .argumentCount = 1},
            machine.names.intern(textIn(machine, arguments[1])));
  site.locate(machine.program.codeAt(machine.pc), *machine.pc);
  site.isTemporary = true;
  std::array<Value, kFirstArgument + 1> window;
  window[kReceiverSlot] = arguments[0];
  window[kFirstArgument] = arguments[2];
  const Recipe recipe = machine.caches.recipeOnce(site, window.data());
  if (recipe.calls()) return callImplicitly(machine, site, recipe, window, machine.routines.construct);
  writeMember(machine, recipe, window.data());
  finish(machine, Value::nil());
}

Value clone(Machine& machine, Arguments arguments) {
  Cell* original = arguments[0].as();
  if (original->kind == Kind::Object) {
    machine.spendOn(shapeOf(machine.heap, arguments[0]).count);
    Reflection reflection(machine.caches.context(), Question::Clone, arguments[0]);
    const Value copy(cloneObject(machine.heap, machine.hierarchy, original,
                                 [&](std::uint32_t slot) { return reflection.sees(slot); }));
    if (machine.reporter) machine.reporter->created(copy);
    return copy;
  }
  const bool isList = original->kind == Kind::List;
  const std::span<Value> items =
      isList ? static_cast<List*>(original)->view() : Maps::entries(static_cast<Map*>(original));
  machine.spendOn(items.size());
  if (isList) return Value(newList(machine.heap, items));
  Map* copy = machine.maps.make();
  for (std::size_t i = 0; i < items.size(); i += 2) {
    if (!items[i].isUnset()) machine.maps.set(copy, items[i], items[i + 1]);
  }
  return Value(copy);
}

constexpr Accepts kAnObject = accepting("an object", Kind::Object, Kind::Class);
constexpr Accepts kAMapOrObject = accepting("a map or object", Kind::Map, Kind::Object, Kind::Class);
constexpr Accepts kCloneable = accepting("an object, list or map", Kind::Object, Kind::List, Kind::Map);

constexpr std::array kObjectBuiltIns{
    Builtin{"isa", 2, {kAnything, kAnything}, isa, kGivesBool, Effects::MakesType, Intrinsic::Isa},
    Builtin{"parents", 1, {kAnything}, parents, kGivesList, Effects::None},
    Builtin{"setParents", 2, {kAnObject, kAList}, setParents},
    Builtin{"fields", 1, {kAnObject}, fields, kGivesList, Effects::None},
    Builtin{"has", 2, {kAMapOrObject, kAnything}, has, kGivesBool, Effects::None},
    Builtin{"getField", 2, {kAnObject, kAString}, getField, kGivesAnything, Effects::None},
    takingOver("setField", 3, {kAnObject, kAString, kAnything}, setField),
    Builtin{"clone", 1, {kCloneable}, clone, Gives{kCloneable.kinds}, Effects::None},
};

}  // namespace

std::span<const Builtin> objectBuiltIns() { return kObjectBuiltIns; }

}  // namespace paralox
