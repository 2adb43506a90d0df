#pragma once

#include "paralox/core/bytecode/unit.hpp"

namespace paralox {

/// Throws `InternalError`, naming the function and instruction, unless every operand is in range and of
/// the right kind and no path runs off the end. It does not track what type of value a register holds.
void verify(const Unit& unit);

}  // namespace paralox
