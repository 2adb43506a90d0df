#pragma once

#include <string>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/library/marshalled.hpp"

namespace paralox {

/// Lox code that a model brings to a program's machine. Its top level has run elsewhere, in a `Sandbox`.
struct Library {
  Unit unit;
  Marshalled globals;  ///< A value for each of the unit's, or unset.
};

}  // namespace paralox
