// `sort`. Numbers and strings in their own order are sorted by the C++ library. With a function to compare
// by, a loop in Lox (vm/lox_builtins.hpp) makes the calls, and a `MergeSort` does the rest. That one works on
// a copy, and the list changes only at the end. So the list loses no item, whatever fails on the way.

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/runtime/merge_sort.hpp"
#include "paralox/core/vm/calls.hpp"

namespace paralox {
namespace {

/// Takes steps for the most comparisons that can be needed, so the count is the same in every C++ library.
void spendOnSorting(Machine& machine, std::span<const Value> items) {
  std::uint64_t work = items.size();
  for (const Value item : items) work += isText(item) ? item.as<Text>()->bytes / 16 : 0;
  machine.spend(static_cast<std::int64_t>(work / 64 * std::bit_width(items.size())));
}

void sortNumbers(std::span<Value> items) {
  // NaN is neither before nor after anything, which no sort can work with. It goes last.
  const auto isOrdered = [](Value item) { return !std::isnan(item.number()); };
  const auto end = std::stable_partition(items.begin(), items.end(), isOrdered);
  const auto isBefore = [](Value left, Value right) { return left.number() < right.number(); };
  if (!std::is_sorted(items.begin(), end, isBefore)) std::stable_sort(items.begin(), end, isBefore);
}

/// The order of UTF-8 bytes is the order of code points.
void sortStrings(Machine& machine, std::span<Value> items) {
  struct Entry {
    std::uint64_t start;  ///< The first bytes, which settle most comparisons without a look at the string.
    String* text;
  };
  machine.heap.checkRoomFor(items.size() * sizeof(Entry));
  std::vector<Entry> entries;
  entries.reserve(items.size());
  for (const Value item : items) {
    Entry& entry = entries.emplace_back(Entry{0, machine.strings.flat(item)});
    const std::string_view text = entry.text->view();
    for (std::size_t i = 0; i < sizeof entry.start; ++i)
      entry.start = entry.start << 8U | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
  }
  const auto isBefore = [](const Entry& left, const Entry& right) {
    if (left.start != right.start) return left.start < right.start;
    return left.text != right.text && left.text->view() < right.text->view();
  };
  if (std::is_sorted(entries.begin(), entries.end(), isBefore)) return;
  std::stable_sort(entries.begin(), entries.end(), isBefore);
  std::transform(entries.begin(), entries.end(), items.begin(), [](Entry each) { return Value(each.text); });
}

void sortPlainly(Machine& machine, List& list) {
  const std::span<Value> items = list.view();
  if (items.empty()) return;
  spendOnSorting(machine, items);
  const bool hasText = isText(items.front());
  for (const Value item : items) {
    if (hasText ? isText(item) : item.isNumber()) continue;
    std::string got = machine.display.typeName(items.front());
    if (!item.is(items.front())) got += " and " + machine.display.typeName(item);
    throw RuntimeError(
        "'sort' expects all numbers or all strings but got " + got + ".",
        {"To sort other things, say how: sort(people, fun (a, b) { return a.age - b.age; })."});
  }
  hasText ? sortStrings(machine, items) : sortNumbers(items);
  machine.heap.rememberWhole(list.storage.as());
}

void sort(Machine& machine, const Builtin& itself, Arguments arguments) {
  if (arguments.size() == 2) return machine.loxBuiltIns.enter(machine, itself, arguments);
  sortPlainly(machine, *arguments[0].as<List>());
  finish(machine, Value::nil());
}

constexpr std::string_view kSortSource = R"(fun (list, compare) {
  var size = len(list);
  if (size < 2) return;
  var before = slice(list, 0, size);
  var pair = startSort(before);
  var first = 0;  // A constant would be loaded at each turn.
  var second = 1;
  while (takeOrder(pair, compare(pair[first], pair[second]))) {}
  finishSort(list, before, pair);
};)";

/// It needs no write barrier. It only moves about what it was given when it was new, and the first collection
/// makes all of that old.
Value startSort(Machine& machine, Arguments arguments) {
  const std::span<Value> items = arguments[0].as<List>()->view();
  List* pair = newList(machine.heap);
  pair->storage = Value(newArray(machine.heap, MergeSort::wordsFor(items.size())));
  pair->size = (new (pair->items()) MergeSort(items))->pair.size();
  return Value(pair);
}

/// (pair, what the function gave for it). Gives whether there is another pair to compare.
Value takeOrder(Machine& machine, Arguments arguments) {
  const Value order = arguments[1];
  if (!order.isNumber()) {
    throw RuntimeError(
        "'sort' expects its function to give a number but got " + machine.display.typeName(order) + ".",
        {"Give a negative number if the first item goes first, a positive one if it goes last, and 0 for a "
         "tie. Both a - b and compare(a, b) do."});
  }
  MergeSort& sort = MergeSort::behind(arguments[0]);
  const bool hasMore = sort.take(order);
  machine.spendOn(sort.takeWork());
  return Value::boolean(hasMore);
}

/// (list, what it held before, pair)
Value finishSort(Machine& machine, Arguments arguments) {
  const std::span<Value> items = arguments[0].as<List>()->view();
  const std::span<Value> before = arguments[1].as<List>()->view();
  const std::span<const Value> after = MergeSort::behind(arguments[2]).items();
  machine.spendOn(before.size());
  const auto isSame = [](Value left, Value right) { return left.is(right); };
  if (!std::equal(items.begin(), items.end(), before.begin(), before.end(), isSame))
    throw RuntimeError("Can't change a list while it is being sorted.");
  std::copy(after.begin(), after.end(), items.begin());
  machine.heap.rememberWhole(arguments[0].as<List>()->storage.as());
  return Value::nil();
}

constexpr std::array kSortingBuiltIns{
    Builtin{.name = "sort",
            .required = 1,
            .parameters = {kAList, kCallable},
            .takeOver = sort,
            .source = kSortSource},
};
constexpr std::array kSortingHelpers{
    Builtin{"startSort", 1, {kAList}, startSort, kGivesList, Effects::None},
    Builtin{"takeOrder",
            2,
            {kAList, kAnything},
            takeOrder,
            kGivesBool,
            Effects::ChangesCollection,
            Intrinsic::TakeOrder},
    Builtin{"finishSort", 3, {kAList, kAList, kAList}, finishSort, kGivesNil, Effects::ChangesCollection},
};

}  // namespace

std::span<const Builtin> sortingBuiltIns() { return kSortingBuiltIns; }
std::span<const Builtin> sortingHelpers() { return kSortingHelpers; }

}  // namespace paralox
