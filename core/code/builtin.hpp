#pragma once

#include <array>
#include <span>
#include <string_view>

#include "paralox/core/code/builtin_description.hpp"

namespace paralox {

class Display;
struct Machine;

using Arguments = std::span<Value>;

/// All that the interpreter and the compiler know about one built-in.
struct Builtin {
  std::string_view name;
  std::size_t required;               ///< Arguments. It also takes as many more as it lists parameters for.
  std::array<Accepts, 3> parameters;  ///< Checked before it runs. If it requires more, none are checked.
  Value (*function)(Machine&, Arguments) = nullptr;
  Gives gives = kGivesAnything;
  Effects effects = Effects::Unknown;
  Intrinsic intrinsic = Intrinsic::None;
  /// In place of `function`, for one that may run Lox: it moves the machine on, perhaps into a new frame.
  void (*takeOver)(Machine&, const Builtin&, Arguments) = nullptr;
  /// For a `takeOver` that enters Lox (vm/lox_builtins.hpp): an anonymous function of a list and a callback.
  std::string_view source = {};

  [[nodiscard]] bool admits(Arguments arguments) const {
    if (arguments.size() < required) return false;
    if (arguments.size() > parameters.size()) return arguments.size() == required;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (!parameters[i].admits(kindOf(arguments[i]))) return false;
    }
    return true;
  }
  /// Throws the program's error, unless it admits these.
  void check(Display& display, Arguments arguments) const {
    if (!admits(arguments)) [[unlikely]]
      refuse(display, arguments);
  }
  [[noreturn]] void refuse(Display& display, Arguments arguments) const;
};

/// The entry for a built-in that has a `takeOver`.
constexpr Builtin takingOver(std::string_view name, std::size_t required, std::array<Accepts, 3> parameters,
                             decltype(Builtin::takeOver) takeOver) {
  return {.name = name, .required = required, .parameters = parameters, .takeOver = takeOver};
}

/// Throws "'name' expects `wanted` but got `got`."
[[noreturn]] void refuseArgument(std::string_view name, std::string_view wanted, std::string_view got);

}  // namespace paralox
