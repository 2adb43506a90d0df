#pragma once

#include <cmath>
#include <cstdint>

#include "paralox/core/heap/cells.hpp"

namespace paralox::native {

/// The compiler's static types: the sorts of value that something may be, as a set. (A `Type` is a class or a
/// prototype.) Unlike its shape, a value's sort never changes, so it is still known after a call.
using Sorts = std::uint16_t;

inline constexpr Sorts kInt = 1;  ///< A whole number that fits in 32 bits, and is not -0.
inline constexpr Sorts kFloat = 2;
inline constexpr Sorts kNil = 4;
inline constexpr Sorts kFalse = 8;
inline constexpr Sorts kTrue = 16;
inline constexpr Sorts kCharacter = 32;  ///< A string of one byte. There is only one with each text.
inline constexpr Sorts kOtherText = 64;
inline constexpr Sorts kList = 128;
inline constexpr Sorts kMap = 256;
inline constexpr Sorts kWord = 512;
inline constexpr Sorts kMethod = 1024;
inline constexpr Sorts kOtherCell = 2048;
inline constexpr Sorts kUnset = 4096;

inline constexpr Sorts kNumber = kInt | kFloat;
inline constexpr Sorts kBool = kFalse | kTrue;
inline constexpr Sorts kText = kCharacter | kOtherText;
inline constexpr Sorts kCell = kText | kList | kMap | kWord | kMethod | kOtherCell;
inline constexpr Sorts kAny = kNumber | kNil | kBool | kCell | kUnset;

constexpr Sorts allBut(Sorts sorts) { return kAny & static_cast<Sorts>(~sorts); }
constexpr bool isWithin(Sorts sorts, Sorts bounds) { return (sorts & allBut(bounds)) == 0; }

constexpr Sorts sortsOf(Kind kind) {
  switch (kind) {
    case Kind::Number: return kNumber;
    case Kind::Nil: return kNil;
    case Kind::Bool: return kBool;
    case Kind::String:
    case Kind::Rope: return kText;
    case Kind::List: return kList;
    case Kind::Map: return kMap;
    case Kind::Word: return kWord;
    case Kind::Method:
    case Kind::Selector: return kMethod;
    default: return kOtherCell;
  }
}

inline Sorts sortOf(Value value) {
  if (value.isNumber()) {
    const double number = value.number();
    return std::abs(number) <= INT32_MAX &&
                   Value(static_cast<double>(static_cast<std::int32_t>(number))).is(value)
               ? kInt
               : kFloat;
  }
  if (isText(value)) return value.as<Text>()->bytes == 1 ? kCharacter : kOtherText;
  if (value.isUnset()) return kUnset;
  return kindOf(value) != Kind::Bool ? sortsOf(kindOf(value)) : value.isTruthy() ? kTrue : kFalse;
}

inline constexpr std::uint64_t kFirstNonNumber = Value::nil().bits();
inline constexpr std::uint64_t kFirstCell = ~std::uint64_t{0} << 48U;

}  // namespace paralox::native
