#pragma once

#include "paralox/core/vm/machine.hpp"

// Carries out the recipes for reading and writing members. The receiver, and the value for a write, are
// in the window.
namespace paralox {

Value readMember(Machine& machine, const Site& site, const Recipe& recipe, const Value* window);
void writeMember(Machine& machine, const Recipe& recipe, const Value* window);

}  // namespace paralox
