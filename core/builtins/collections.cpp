// The built-ins for lists and maps. Work that grows with a size takes steps, so that `--max-steps` bounds it.

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/runtime/lists.hpp"

namespace paralox {
namespace {

std::size_t sizeOf(Value value) {
  if (isText(value)) return value.as<Text>()->points;
  return value.as()->kind == Kind::List ? value.as<List>()->size : value.as<Map>()->size;
}

Value len(Machine& /*machine*/, Arguments arguments) {
  return Value(static_cast<double>(sizeOf(arguments[0])));
}

Value slice(Machine& machine, Arguments arguments) {
  const std::size_t size = sizeOf(arguments[0]);
  const std::size_t to = checkedIndex(arguments[2].number(), size + 1);
  const std::size_t from = checkedIndex(arguments[1].number(), to + 1);
  machine.spendOn(to - from);
  if (isText(arguments[0])) return machine.strings.slice(arguments[0], from, to);
  return Value(newList(machine.heap, arguments[0].as<List>()->view().subspan(from, to - from)));
}

Value push(Machine& machine, Arguments arguments) {
  append(machine.heap, arguments[0].as<List>(), arguments[1]);
  return Value::nil();
}

Value insert(Machine& machine, Arguments arguments) {
  auto* list = arguments[0].as<List>();
  const std::size_t index = checkedIndex(arguments[1].number(), list->size + 1);
  machine.spendOn(list->size - index);
  insertAt(machine.heap, list, index, arguments[2]);
  return Value::nil();
}

Value pop(Machine& machine, Arguments arguments) {
  auto* list = arguments[0].as<List>();
  return removeAt(machine.heap, list, checkedIndex(static_cast<double>(list->size) - 1, list->size));
}

Value remove(Machine& machine, Arguments arguments) {
  if (kindOf(arguments[0]) == Kind::Map)
    return machine.maps.remove(arguments[0].as<Map>(), machine.spendOnKey(arguments[1]));
  if (!arguments[1].isNumber())
    refuseArgument("remove", "a number as argument 2", machine.display.typeName(arguments[1]));
  auto* list = arguments[0].as<List>();
  const std::size_t index = checkedIndex(arguments[1].number(), list->size);
  machine.spendOn(list->size - index);
  return removeAt(machine.heap, list, index);
}

Value keys(Machine& machine, Arguments arguments) {
  const std::span<Value> entries = Maps::entries(arguments[0].as<Map>());
  machine.spendOn(entries.size());
  List* result = newList(machine.heap);
  for (std::size_t i = 0; i < entries.size(); i += 2) {
    if (!entries[i].isUnset()) append(machine.heap, result, entries[i]);
  }
  return Value(result);
}

constexpr Accepts kSized =
    accepting("a list, string or map", Kind::List, Kind::String, Kind::Rope, Kind::Map);
constexpr Accepts kAListOrMap = accepting("a list or map", Kind::List, Kind::Map);
constexpr Accepts kSequence = accepting("a list or string", Kind::List, Kind::String, Kind::Rope);

constexpr std::array kCollectionBuiltIns{
    Builtin{"len", 1, {kSized}, len, kGivesInteger, Effects::None, Intrinsic::Len},
    Builtin{"slice", 3, {kSequence, kANumber, kANumber}, slice, Gives{kSequence.kinds}, Effects::None},
    Builtin{"push", 2, {kAList, kAnything}, push, kGivesNil, Effects::ChangesCollection, Intrinsic::Push},
    Builtin{"insert", 3, {kAList, kANumber, kAnything}, insert, kGivesNil, Effects::ChangesCollection},
    Builtin{"pop", 1, {kAList}, pop, kGivesAnything, Effects::ChangesCollection, Intrinsic::Pop},
    Builtin{"remove", 2, {kAListOrMap, kAnything}, remove, kGivesAnything, Effects::ChangesCollection},
    Builtin{"keys", 1, {accepting("a map", Kind::Map)}, keys, kGivesList, Effects::None},
};

}  // namespace

std::span<const Builtin> collectionBuiltIns() { return kCollectionBuiltIns; }

}  // namespace paralox
