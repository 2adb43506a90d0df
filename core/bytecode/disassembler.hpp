#pragma once

#include <string>

#include "paralox/core/bytecode/unit.hpp"

namespace paralox {

/// One instruction of a verified unit, such as `AddK r4, r3, 1`.
std::string disassemble(const Unit& unit, const Instruction& instruction);

}  // namespace paralox
