#pragma once

#include <vector>

#include "paralox/core/vm/machine.hpp"

namespace paralox {

/// Makes a unit runnable in this machine, and gives its functions by index. Throws `OverBudget` if there is
/// no room.
std::vector<Code*> load(Machine& machine, Unit unit, Origin origin = Origin::Program);

}  // namespace paralox
