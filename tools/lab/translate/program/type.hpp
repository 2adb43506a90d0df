#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// What the translator knows about the values of an expression. A type is the set of all that it might be, so
// one description serves both kinds of target: Java needs a name for the set, and Python needs to know
// whether a condition can be 0.
namespace paralox::lab::translation {

struct Class;
struct Expr;
struct Function;
struct Slot;

/// A set of kinds of value. Numbers and strings are split wherever some language treats them differently.
using Kinds = unsigned;
inline constexpr Kinds kNil = 1U << 0U;
inline constexpr Kinds kBool = 1U << 1U;
inline constexpr Kinds kNegative = 1U << 2U;
inline constexpr Kinds kZero = 1U << 3U;
inline constexpr Kinds kPositive = 1U << 4U;
inline constexpr Kinds kFraction = 1U << 5U;  ///< A number that is no integer in a language that has them.
inline constexpr Kinds kMinusZero = 1U << 6U;
inline constexpr Kinds kAscii = 1U << 7U;
inline constexpr Kinds kUnicode = 1U << 8U;
inline constexpr Kinds kList = 1U << 9U;
inline constexpr Kinds kMap = 1U << 10U;
inline constexpr Kinds kFunction = 1U << 11U;
inline constexpr Kinds kObject = 1U << 12U;
inline constexpr Kinds kClass = 1U << 13U;
inline constexpr Kinds kDeclaredAny = 1U << 14U;  ///< The target sees `Object`, whatever the value is.
inline constexpr Kinds kSigns = kNegative | kZero | kPositive;
inline constexpr Kinds kNumber = kSigns | kFraction | kMinusZero;
inline constexpr Kinds kString = kAscii | kUnicode;
inline constexpr Kinds kAnything = ~0U;

/// The kinds that a built-in type such as `Number` stands for; none for any other name.
Kinds kindsNamed(std::string_view name);
/// "a number or a string".
std::string kindsInWords(Kinds kinds);

struct Type {
  Kinds kinds = 0;
  int bits = 0;  ///< An estimate of the size of its numbers.
  std::vector<Class*> instances = {};
  std::vector<Class*> classes = {};
  std::vector<Function*> functions = {};
  Slot* item = nullptr;  ///< Of its lists.
  Slot* key = nullptr;   ///< Of its maps.
  Slot* value = nullptr;

  [[nodiscard]] bool may(Kinds some) const { return (kinds & some) != 0; }
  [[nodiscard]] bool within(Kinds some) const { return (kinds & ~some) == 0; }
  /// It has values of these kinds, and no others but nil.
  [[nodiscard]] bool is(Kinds some) const { return may(some) && within(some | kNil); }
  [[nodiscard]] Type without(Kinds some) const {
    Type rest = *this;
    rest.kinds &= ~some;
    return rest;
  }
};

/// A place that holds values: a variable, a field, a result, or the items of a list. Places that must have
/// one type, such as the items of two lists that meet in a variable, are merged.
struct Slot {
  Type type;
  Slot* mergedInto = nullptr;
  bool isDeclared = false;  ///< An annotation fixes its type.
  bool isUsed = false;      ///< For a result: some call does not discard it.
  bool isResized = false;   ///< For items: the list's length may change.

  Slot& root();
  [[nodiscard]] const Slot& root() const { return const_cast<Slot*>(this)->root(); }
};

/// What the slot holds; nothing if there is no slot.
Type typeIn(const Slot* slot);

template <class Items, class Item>
bool holds(const Items& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

/// Whether it was new.
template <class Item>
bool addOnce(std::vector<Item>& items, const Item& item) {
  if (holds(items, item)) return false;
  items.push_back(item);
  return true;
}

/// Whether any was new. `more` has no item twice.
template <class Item>
bool addAll(std::vector<Item*>& items, const std::vector<Item*>& more) {
  if (more.empty() || more == items) return false;
  if (more.size() == 1) return addOnce(items, more.front());
  std::vector<Item*> old = items;
  std::sort(old.begin(), old.end(), std::less<>());
  for (Item* each : more) {
    if (!std::binary_search(old.begin(), old.end(), each, std::less<>())) items.push_back(each);
  }
  return items.size() > old.size();
}

}  // namespace paralox::lab::translation
