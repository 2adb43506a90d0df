// The built-ins for strings. They count in code points, and the bytes are always valid UTF-8.

#include <cmath>
#include <cstring>

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/syntax/number_literal.hpp"

namespace paralox {
namespace {

Value str(Machine& machine, Arguments arguments) {
  if (isText(arguments[0])) return arguments[0];
  std::string& text = machine.display.scratch();
  machine.display.append(text, arguments[0]);
  machine.spendOn(text.size());
  return machine.strings.make(text);
}

Value num(Machine& machine, Arguments arguments) {
  const double number = decimalValue(textIn(machine, arguments[0]));
  return std::isnan(number) ? Value::nil() : Value(number);
}

Value chr(Machine& machine, Arguments arguments) {
  const double point = arguments[0].number();
  const bool isSurrogate = point >= 0xD800 && point <= 0xDFFF;
  if (!(point >= 0 && point <= 0x10FFFF) || isSurrogate || static_cast<char32_t>(point) != point) {
    refuseArgument("chr", "a code point", machine.display.text(arguments[0]));
  }
  return machine.strings.make(encodePoint(static_cast<char32_t>(point)));
}

Value ord(Machine& machine, Arguments arguments) {
  const std::uint32_t length = arguments[0].as<Text>()->points;
  if (length != 1) refuseArgument("ord", "one character", "a string of " + std::to_string(length));
  return Value(static_cast<double>(firstPoint(machine.strings.view(arguments[0])).first));
}

Value compare(Machine& machine, Arguments arguments) {
  const auto order = [](auto left, auto right) {
    return Value(static_cast<double>((right < left) - (left < right)));
  };
  if (isText(arguments[0]) != isText(arguments[1])) {
    refuseArgument("compare", "two strings or two numbers",
                   machine.display.typeName(arguments[0]) + " and " + machine.display.typeName(arguments[1]));
  }
  if (!isText(arguments[0])) return order(arguments[0].number(), arguments[1].number());
  for (const Value text : arguments) machine.spendOnKey(text);
  // The order of UTF-8 bytes is the order of code points.
  return order(machine.strings.view(arguments[0]).compare(machine.strings.view(arguments[1])), 0);
}

Value split(Machine& machine, Arguments arguments) {
  std::string_view rest = textIn(machine, arguments[0]);
  const std::string_view separator = textIn(machine, arguments[1]);
  List* parts = newList(machine.heap);
  while (!separator.empty() || !rest.empty()) {
    const std::size_t end = separator.empty() ? firstPoint(rest).second : findIn(rest, separator);
    append(machine.heap, parts, machine.strings.make(rest.substr(0, end)));
    if (end == std::string_view::npos) break;
    rest.remove_prefix(end + separator.size());
  }
  return Value(parts);
}

Value join(Machine& machine, Arguments arguments) {
  const std::span<Value> items = arguments[0].as<List>()->view();
  const std::string_view separator = textIn(machine, arguments[1]);
  std::string& text = machine.display.scratch();
  machine.spendOn(items.size());
  for (const Value& item : items) {
    const std::size_t before = text.size();
    if (&item != items.data()) text += separator;
    machine.display.append(text, item);
    machine.spendOn(text.size() - before);
    machine.strings.checkLength(text.size());
  }
  return machine.strings.make(text);
}

constexpr Accepts kComparable = accepting("a string or number", Kind::String, Kind::Rope, Kind::Number);

constexpr std::array kTextBuiltIns{
    Builtin{"str", 1, {kAnything}, str, kGivesString, Effects::None},
    Builtin{"num", 1, {kAString}, num, Gives{kindsOf(Kind::Number, Kind::Nil)}, Effects::None},
    Builtin{"chr", 1, {kANumber}, chr, kGivesString, Effects::None},
    Builtin{"ord", 1, {kAString}, ord, kGivesInteger, Effects::None, Intrinsic::Ord},
    Builtin{
        "compare", 2, {kComparable, kComparable}, compare, kGivesInteger, Effects::None, Intrinsic::Compare},
    Builtin{"split", 2, {kAString, kAString}, split, kGivesList, Effects::None},
    Builtin{"join", 2, {kAList, kAString}, join, kGivesString, Effects::None},
};

}  // namespace

std::size_t findIn(std::string_view text, std::string_view part) {
  const auto* found = static_cast<const char*>(memmem(text.data(), text.size(), part.data(), part.size()));
  return found != nullptr ? static_cast<std::size_t>(found - text.data()) : std::string_view::npos;
}

std::span<const Builtin> textBuiltIns() { return kTextBuiltIns; }

}  // namespace paralox
