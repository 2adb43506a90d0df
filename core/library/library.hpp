#pragma once

#include <string>
#include <vector>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/library/marshalled.hpp"

namespace paralox {

/// Lox code that a model brings to a program's machine. Its top level has run elsewhere, in a `Sandbox`.
struct Library {
  Unit unit;
  Marshalled values;  ///< One for each of the unit's globals, or unset; then one for each export.
  std::vector<std::string> exports = {};  ///< The names under which the program gets those.
  std::vector<std::string> switches = {};
};

}  // namespace paralox
