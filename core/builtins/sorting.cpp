// `sort`. Numbers and strings in their own order are sorted in C++. With a function to compare by, the sort
// is written in Lox (vm/lox_builtins.hpp). That one works on a copy, and changes the list only at the end. So
// the list loses no item, whatever fails on the way.

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "paralox/core/builtins/builtins.hpp"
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

// A natural merge sort, so a list that is in order already, or in reverse, takes one pass. No index depends
// on `compare` being consistent.
constexpr std::string_view kSortSource = R"(fun (list, compare) {
  var size = len(list);
  var before = slice(list, 0, size);
  var items = slice(list, 0, size);
  var spare = filled(size, nil);
  var starts = [];  // Of the runs that wait to be merged.
  var runs = 0;
  for (var end = 0; end < size;) {
    // Find the next run that is in order, or in reverse.
    var start = end;
    var falls = false;
    for (end = start + 1; end < size; end = end + 1) {
      var drops = checkedOrder(compare(items[end - 1], items[end])) > 0;
      if (end == start + 1) falls = drops; else if (drops != falls) break;
    }
    // No two items of a falling run are equal, so turning it round is stable.
    for (var low = start; falls and low < start + end - 1 - low; low = low + 1) {
      var swapped = items[low];
      items[low] = items[start + end - 1 - low];
      items[start + end - 1 - low] = swapped;
    }
    // Insertion is the quickest way to lengthen a short one.
    for (; end < size and end < start + 4; end = end + 1) {
      var item = items[end];
      var place = end;
      for (; place > start and checkedOrder(compare(items[place - 1], item)) > 0; place = place - 1)
        items[place] = items[place - 1];
      items[place] = item;
    }

    // Merge as a binary counter carries, while the items are still in the processor's cache.
    runs = runs + 1;
    for (var bit = 1; len(starts) > 0 and (end == size or bitAnd(runs, bit) == 0); bit = 2 * bit) {
      var right = start;
      start = bitOr(pop(starts), 0);  // Now machine code knows that it is whole.
      var count = right - start;
      for (var i = 0; i < count; i = i + 1) spare[i] = items[start + i];
      var left = 0;
      var at = start;
      for (; left < count and right < end; at = at + 1) {
        if (count > 4096 and bitAnd(at, 15) == 0) {
          prefetch(spare, left);
          prefetch(items, right);
        }
        var first = spare[left];
        var second = items[right];
        if (checkedOrder(compare(first, second)) > 0) {
          items[at] = second;
          right = right + 1;
        } else {
          items[at] = first;
          left = left + 1;
        }
      }
      for (var i = left; i < count; i = i + 1) items[at + i - left] = spare[i];
    }
    push(starts, start);
  }
  replaceItems(list, before, items);
};)";

Value checkedOrder(Machine& machine, Arguments arguments) {
  if (arguments[0].isNumber()) return arguments[0];
  throw RuntimeError(
      "'sort' expects its function to give a number but got " + machine.display.typeName(arguments[0]) + ".",
      {"Give a negative number if the first item goes first, a positive one if it goes last, and 0 for a "
       "tie. "
       "Both a - b and compare(a, b) do."});
}

/// (list, index). A long run's strings and objects lie all over memory. Asking for the next few at once lets
/// the processor wait for them together, and not one comparison at a time.
Value prefetch(Machine& /*machine*/, Arguments arguments) {
  constexpr std::size_t kAhead = 20;
  const std::span<Value> items = arguments[0].as<List>()->view();
  const auto from = static_cast<std::size_t>(arguments[1].number());
  for (std::size_t i = from; i < std::min(from + kAhead, items.size()) && items[i].isCell(); ++i)
    __builtin_prefetch(items[i].as());
  return Value::nil();
}

/// (list, what it held before, what it is to hold)
Value replaceItems(Machine& machine, Arguments arguments) {
  const std::span<Value> items = arguments[0].as<List>()->view();
  const std::span<Value> before = arguments[1].as<List>()->view();
  const std::span<Value> after = arguments[2].as<List>()->view();
  machine.spendOn(before.size());
  const auto isSame = [](Value left, Value right) { return left.is(right); };
  if (!std::equal(items.begin(), items.end(), before.begin(), before.end(), isSame))
    throw RuntimeError("Can't change a list while it is being sorted.");
  if (items.empty()) return Value::nil();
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
    Builtin{"checkedOrder", 1, {kAnything}, checkedOrder, kGivesNumber, Effects::None, Intrinsic::AsNumber},
    Builtin{"prefetch", 2, {kAList, kANumber}, prefetch, kGivesNil, Effects::None},
    Builtin{"replaceItems", 3, {kAList, kAList, kAList}, replaceItems, kGivesNil, Effects::ChangesCollection},
};

}  // namespace

std::span<const Builtin> sortingBuiltIns() { return kSortingBuiltIns; }
std::span<const Builtin> sortingHelpers() { return kSortingHelpers; }

}  // namespace paralox
