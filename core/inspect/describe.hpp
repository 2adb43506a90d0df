#pragma once

#include <string>

#include "paralox/core/heap/value.hpp"
#include "paralox/core/observe/costs.hpp"
#include "paralox/core/observe/snapshot.hpp"

// Reports on a machine, in plain data.
namespace paralox {

struct Machine;

/// A short description, in the forms that `Event` lists.
std::string describe(Machine& machine, Value value);
/// The name of a function or a type; empty for anything else.
std::string nameOf(const Machine& machine, Value value);

Snapshot takeSnapshot(Machine& machine, const Snapshot::Limits& limits);
/// All but the times of compiling and running.
Costs costsOf(const Machine& machine);

}  // namespace paralox
