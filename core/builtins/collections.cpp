// The built-ins for lists and maps. Work that grows with a size takes steps, so that `--max-steps` bounds it.

#include <algorithm>
#include <cmath>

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
  machine.spendOn(Maps::entries(arguments[0].as<Map>()).size());
  return Value(machine.maps.keys(arguments[0].as<Map>()));
}

Value filled(Machine& machine, Arguments arguments) {
  const double count = arguments[0].number();
  if (!(count >= 0) || std::trunc(count) != count)
    refuseArgument("filled", "a whole number from 0 up as argument 1", machine.display.text(arguments[0]));
  if (count > kLongestList) refuseLongList();
  const auto size = static_cast<std::size_t>(count);
  machine.spendOn(size);
  List* list = newList(machine.heap);
  if (size == 0) return Value(list);
  list->storage = Value(newArray(machine.heap, size));
  list->size = size;
  std::fill_n(list->items(), size, arguments[1]);
  return Value(list);
}

Value indexInText(Machine& machine, Value whole, Value part) {
  if (!isText(part)) refuseArgument("indexOf", "a string as argument 2", machine.display.typeName(part));
  const std::string_view text = machine.strings.view(whole);
  const std::size_t offset = findIn(text, textIn(machine, part));
  machine.spendOn(std::min(offset, text.size()));
  if (offset == std::string_view::npos) return Value::nil();
  if (whole.as<Text>()->isAscii()) return Value(static_cast<double>(offset));
  const auto startsPoint = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return Value(static_cast<double>(std::count_if(text.begin(), text.begin() + offset, startsPoint)));
}

Value indexOf(Machine& machine, Arguments arguments) {
  const Value sought = arguments[1];
  if (isText(arguments[0])) return indexInText(machine, arguments[0], sought);
  const std::span<Value> items = arguments[0].as<List>()->view();
  const auto found = std::find_if(items.begin(), items.end(), [&](Value item) {
    // Only strings of one length have to be read.
    if (isText(sought) && isText(item) && item.as<Text>()->bytes == sought.as<Text>()->bytes)
      machine.spendOnKey(item);
    return machine.strings.equal(sought, item);
  });
  const auto index = static_cast<std::size_t>(found - items.begin());
  machine.spendOn(index);
  return found != items.end() ? Value(static_cast<double>(index)) : Value::nil();
}

// These two go through a copy, so it is no matter to them if the callback changes the list.
constexpr std::string_view kMapSource = R"(fun (list, change) {
  var size = len(list);
  var items = slice(list, 0, size);
  for (var i = 0; i < size; i = i + 1) items[i] = change(items[i]);
  return items;
};)";

constexpr std::string_view kFilterSource = R"(fun (list, keeps) {
  var size = len(list);
  var items = slice(list, 0, size);
  var kept = 0;
  for (var i = 0; i < size; i = i + 1) {
    var item = items[i];
    if (!keeps(item)) continue;
    items[kept] = item;
    kept = kept + 1;
  }
  return slice(items, 0, kept);
};)";

constexpr Builtin inLox(std::string_view name, std::string_view source) {
  const auto enter = [](Machine& machine, const Builtin& itself, Arguments arguments) {
    machine.loxBuiltIns.enter(machine, itself, arguments);
  };
  return {
      .name = name, .required = 2, .parameters = {kAList, kCallable}, .takeOver = enter, .source = source};
}

constexpr Gives kGivesIndex{kindsOf(Kind::Number, Kind::Nil), true};
constexpr Accepts kSized =
    accepting("a list, string or map", Kind::List, Kind::String, Kind::Rope, Kind::Map);
constexpr Accepts kAListOrMap = accepting("a list or map", Kind::List, Kind::Map);
constexpr Accepts kSequence = accepting("a list or string", Kind::List, Kind::String, Kind::Rope);

constexpr std::array kCollectionBuiltIns{
    Builtin{"len", 1, {kSized}, len, kGivesInteger, Effects::None, Intrinsic::Len},
    Builtin{"slice",
            3,
            {kSequence, kANumber, kANumber},
            slice,
            Gives{kSequence.kinds},
            Effects::None,
            Intrinsic::Slice},
    Builtin{"push", 2, {kAList, kAnything}, push, kGivesNil, Effects::ChangesCollection, Intrinsic::Push},
    Builtin{"insert", 3, {kAList, kANumber, kAnything}, insert, kGivesNil, Effects::ChangesCollection},
    Builtin{"pop", 1, {kAList}, pop, kGivesAnything, Effects::ChangesCollection, Intrinsic::Pop},
    Builtin{"remove", 2, {kAListOrMap, kAnything}, remove, kGivesAnything, Effects::ChangesCollection},
    Builtin{"keys", 1, {accepting("a map", Kind::Map)}, keys, kGivesList, Effects::None},
    Builtin{"filled", 2, {kANumber, kAnything}, filled, kGivesList, Effects::None},
    Builtin{"indexOf", 2, {kSequence, kAnything}, indexOf, kGivesIndex, Effects::None},
    inLox("map", kMapSource),
    inLox("filter", kFilterSource),
};

}  // namespace

std::span<const Builtin> collectionBuiltIns() { return kCollectionBuiltIns; }

}  // namespace paralox
