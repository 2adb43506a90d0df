#pragma once

#include <vector>

#include "paralox/core/vm/machine.hpp"

namespace paralox {

/// Makes a unit runnable in this machine, and gives its functions by index. Throws `OverBudget` if there is
/// no room.
std::vector<Code*> load(Machine& machine, Unit unit, Origin origin = Origin::Program);
/// The same for a library's own unit, or one that was made from it.
std::vector<Code*> load(Machine& machine, Unit unit, LoadedLibrary& library);
/// Keeps an instruction from observers, and out of the count of look-ups.
void unwatch(Insn& insn);
/// Loads the model's libraries, unless that has been done.
void loadLibraries(Machine& machine);

}  // namespace paralox
