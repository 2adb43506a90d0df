#pragma once

#include <array>
#include <span>
#include <string_view>

#include "paralox/core/heap/cells.hpp"

namespace paralox {

class Display;
struct Machine;

using Arguments = std::span<Value>;

/// What a built-in's parameter takes.
struct Accepts {
  std::uint32_t kinds = 0;
  std::string_view description = {};

  [[nodiscard]] constexpr bool admits(Kind kind) const {
    return (kinds >> static_cast<unsigned>(kind) & 1U) != 0;
  }
};

template <class... Kinds>
constexpr Accepts accepting(std::string_view description, Kinds... kinds) {
  return {((1U << static_cast<unsigned>(kinds)) | ...), description};
}

inline constexpr Accepts kAnything{~0U, "a value"};
inline constexpr Accepts kANumber = accepting("a number", Kind::Number);
inline constexpr Accepts kAString = accepting("a string", Kind::String, Kind::Rope);
inline constexpr Accepts kAList = accepting("a list", Kind::List);

/// A function of the language that is written in C++. Its arguments are checked before it runs.
struct Builtin {
  std::string_view name;
  std::size_t required;
  std::array<Accepts, 3> parameters;  ///< One that requires more takes anything.
  Value (*function)(Machine&, Arguments) = nullptr;
  /// In place of `function`: it moves the machine on by itself, perhaps into a new frame.
  void (*takeOver)(Machine&, const Builtin&, Arguments) = nullptr;

  [[nodiscard]] bool admits(Arguments arguments) const {
    if (arguments.size() < required) return false;
    if (arguments.size() > parameters.size()) return arguments.size() == required;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (!parameters[i].admits(kindOf(arguments[i]))) return false;
    }
    return true;
  }
  [[noreturn]] void refuse(Display& display, Arguments arguments) const;
};

/// Throws "'name' expects `wanted` but got `got`."
[[noreturn]] void refuseArgument(std::string_view name, std::string_view wanted, std::string_view got);

}  // namespace paralox
