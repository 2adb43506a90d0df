#pragma once

#include <optional>

#include "paralox/core/vm/machine.hpp"

namespace paralox {

/// Loads a unit and runs its script to the end. A failure leaves the machine fit to run more.
std::optional<Failure> runUnit(Machine& machine, Unit unit, Origin origin = Origin::Program);
/// The same for a function without parameters.
std::optional<Failure> runFunction(Machine& machine, Value function);

/// Runs from the machine's position until the script returns. Errors leave as exceptions.
void interpret(Machine& machine);
/// Runs just the instruction at the machine's position, whatever its handler.
void runOneInstruction(Machine& machine);

}  // namespace paralox
