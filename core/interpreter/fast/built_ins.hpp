#pragma once

#include "paralox/core/interpreter/fast/collections.hpp"
#include "paralox/core/runtime/merge_sort.hpp"

// The common cases of the built-ins that run once for each item of a list, or for each short list. Machine
// code calls these too. Each gives false for any other case, and for one so long that it would take steps.
namespace paralox::fast {

using CommonCase = bool (*)(Machine&, const Value* arguments, Value& result);

PARALOX_INLINE bool sliceList(Machine& machine, const Value* arguments, Value& result) {
  constexpr std::uint64_t kMostItems = 32;
  List* list = nullptr;
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  if (!isKind(arguments[0], Kind::List, list) || !toWhole(arguments[1], from) || !toWhole(arguments[2], to) ||
      to > list->size || to - from > kMostItems || list->size == 0)
    return false;
  List* part = tryNewList(machine.heap, list->items() + from, static_cast<std::size_t>(to - from));
  result = Value(part);
  return part != nullptr;
}

template <class Number>
PARALOX_INLINE bool giveOrder(Number left, Number right, Value& result) {
  result = Value(static_cast<double>(static_cast<int>(right < left) - static_cast<int>(left < right)));
  return true;
}

PARALOX_INLINE bool compareNumbers(Machine& /*machine*/, const Value* arguments, Value& result) {
  return arguments[0].isNumber() && arguments[1].isNumber() &&
         giveOrder(arguments[0].number(), arguments[1].number(), result);
}

PARALOX_INLINE bool compareTexts(Machine& /*machine*/, const Value* arguments, Value& result) {
  constexpr std::uint32_t kLongest = 128;
  String* left = isText(arguments[0]) ? Strings::flatAlready(arguments[0]) : nullptr;
  String* right = isText(arguments[1]) ? Strings::flatAlready(arguments[1]) : nullptr;
  if (left == nullptr || right == nullptr || (left->bytes | right->bytes) >= kLongest) [[unlikely]]
    return false;
  // Text is padded with zeros to a multiple of four bytes, so it can be read four at a time.
  const auto fourBytes = [](String* text, std::uint32_t offset) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text->data()) + offset;
    return std::uint32_t{bytes[0]} << 24U | std::uint32_t{bytes[1]} << 16U | std::uint32_t{bytes[2]} << 8U |
           bytes[3];
  };
  for (std::uint32_t offset = 0; offset < std::min(left->bytes, right->bytes); offset += 4) {
    const std::uint32_t first = fourBytes(left, offset);
    const std::uint32_t second = fourBytes(right, offset);
    if (first != second) return giveOrder(first, second, result);
  }
  return giveOrder(left->bytes, right->bytes, result);
}

/// Only the code of `sort` can call it, so its first argument needs no check.
PARALOX_INLINE bool takeOrder(Machine& /*machine*/, const Value* arguments, Value& result) {
  result = Value::boolean(true);
  return arguments[1].isNumber() && MergeSort::behind(arguments[0]).tryToTake(arguments[1]);
}

template <CommonCase kCase>
PARALOX_INLINE Then giveCommonCase(Cursor& at) {
  Value result;
  return sameCallee(at) && kCase(at.machine, at.window() + kFirstArgument, result) ? at.give(result)
                                                                                   : Then::Miss;
}

PARALOX_FAST_PATH(CallSlice) { return giveCommonCase<sliceList>(at); }
PARALOX_FAST_PATH(CallCompare) { return giveCommonCase<compareNumbers>(at); }
PARALOX_FAST_PATH(CallCompareText) { return giveCommonCase<compareTexts>(at); }
PARALOX_FAST_PATH(CallTakeOrder) { return giveCommonCase<takeOrder>(at); }

}  // namespace paralox::fast
