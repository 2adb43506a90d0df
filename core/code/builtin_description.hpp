#pragma once

#include <cstdint>
#include <string_view>

#include "paralox/core/heap/cells.hpp"

// The words in which a built-in describes itself: what it takes, what it gives, and what it may change.
// Machine code is optimised on the strength of these, so each default promises nothing, and
// tests/native/builtins_test.cpp holds every built-in to what it does promise.
namespace paralox {

/// A set of `Kind`s, one bit each.
using Kinds = std::uint32_t;

template <class... Each>
constexpr Kinds kindsOf(Each... kinds) {
  return ((1U << static_cast<unsigned>(kinds)) | ...);
}
constexpr bool hasKind(Kinds kinds, Kind kind) { return (kinds >> static_cast<unsigned>(kind) & 1U) != 0; }

inline constexpr Kinds kEveryKind = ~0U;
inline constexpr Kinds kStringKinds = kindsOf(Kind::String, Kind::Rope);

/// What a built-in's parameter takes.
struct Accepts {
  Kinds kinds = 0;
  std::string_view description = {};  ///< For the error that any other value gets.

  [[nodiscard]] constexpr bool admits(Kind kind) const { return hasKind(kinds, kind); }
};

template <class... Each>
constexpr Accepts accepting(std::string_view description, Each... kinds) {
  return {kindsOf(kinds...), description};
}

inline constexpr Accepts kAnything{kEveryKind, "a value"};
inline constexpr Accepts kANumber = accepting("a number", Kind::Number);
inline constexpr Accepts kAString{kStringKinds, "a string"};
inline constexpr Accepts kAList = accepting("a list", Kind::List);
inline constexpr Accepts kCallable =
    accepting("a function", Kind::Closure, Kind::Method, Kind::Bound, Kind::Selector, Kind::Generic,
              Kind::Native, Kind::Class, Kind::Object);

/// What a built-in's result can be. Machine code leaves out the checks that this makes needless.
struct Gives {
  Kinds kinds = kEveryKind;
  bool isInteger = false;  ///< If it is a number, it is whole, fits in 32 bits, and is not -0.
};

inline constexpr Gives kGivesAnything{};
inline constexpr Gives kGivesNil{kindsOf(Kind::Nil)};
inline constexpr Gives kGivesBool{kindsOf(Kind::Bool)};
inline constexpr Gives kGivesNumber{kindsOf(Kind::Number)};
inline constexpr Gives kGivesInteger{kindsOf(Kind::Number), true};
inline constexpr Gives kGivesString{kStringKinds};
inline constexpr Gives kGivesList{kindsOf(Kind::List)};

/// What a built-in may do besides reading, allocating, taking steps and failing.
///
/// Machine code calls all but the first sort directly. It does not bring the interpreter's frames up to date
/// first, and afterwards it goes on trusting the shapes and fields that it has already checked or loaded.
enum class Effects : std::uint8_t {
  Unknown,  ///< Anything, such as looking at the machine's position. The interpreter makes the call.
  None,     ///< It changes no value that exists.
  ChangesCollection,  ///< It changes the items of its first argument, a list or a map.
  MakesType,          ///< Its second argument gets a new shape, unless that has served as a type before.
};

/// Names a built-in whose common cases the interpreter (dispatch/quicken.cpp) or the compiler
/// (native/translate/translate_builtins.cpp) does in line, or by a shorter call. That is only ever for speed.
// clang-format off
enum class Intrinsic : std::uint8_t {
  None, Len, Push, Pop, Ord, Isa, Floor, Ceil, Abs, Sqrt, Min, Max, BitAnd, BitOr, BitXor, Slice, Compare,
  TakeOrder,
};
// clang-format on

}  // namespace paralox
