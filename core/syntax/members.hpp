#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

// The words and signs that can stand in the head of a member, as in `private static m()` or `right +(x)`. The
// core only carries them to the object model, which says what each means.
namespace paralox {

/// The modifiers that every variant accepts. A model can declare more, which go by their names.
enum class Modifier : std::uint8_t { Static, Get, Set, Private, Virtual, Override, Right };
inline constexpr std::array<std::string_view, 7> kModifierNames{"static",  "get",      "set",  "private",
                                                                "virtual", "override", "right"};

constexpr std::optional<Modifier> modifierNamed(std::string_view name) {
  for (std::size_t i = 0; i < kModifierNames.size(); ++i) {
    if (kModifierNames[i] == name) return static_cast<Modifier>(i);
  }
  return std::nullopt;
}

/// A set of them.
class Modifiers {
 public:
  constexpr void add(Modifier modifier) { bits_ |= bitOf(modifier); }
  [[nodiscard]] constexpr bool has(Modifier modifier) const { return (bits_ & bitOf(modifier)) != 0; }
  [[nodiscard]] constexpr std::size_t size() const { return static_cast<std::size_t>(std::popcount(bits_)); }

 private:
  static constexpr std::uint8_t bitOf(Modifier modifier) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(modifier));
  }

  std::uint8_t bits_ = 0;
};

/// The operators that a program can give a meaning. A method for one is named by its sign.
// clang-format off
enum class Operator : std::uint8_t {
  Add, Subtract, Multiply, Divide, Remainder, Less, LessEqual, Greater, GreaterEqual, GetIndex, SetIndex,
};
// clang-format on
inline constexpr std::array<std::string_view, 11> kOperatorNames{"+",  "-", "*",  "/",  "%",  "<",
                                                                 "<=", ">", ">=", "[]", "[]="};

constexpr std::optional<Operator> operatorNamed(std::string_view sign) {
  for (std::size_t i = 0; i < kOperatorNames.size(); ++i) {
    if (kOperatorNames[i] == sign) return static_cast<Operator>(i);
  }
  return std::nullopt;
}
constexpr std::string_view signOf(Operator op) { return kOperatorNames[static_cast<std::size_t>(op)]; }

}  // namespace paralox
