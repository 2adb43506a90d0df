#pragma once

#include "paralox/core/observe/costs.hpp"
#include "paralox/core/observe/snapshot.hpp"

// Reports on a machine, in plain data.
namespace paralox {

struct Machine;

Snapshot takeSnapshot(Machine& machine, const Snapshot::Limits& limits);
/// All but the times of compiling and running.
Costs costsOf(const Machine& machine);

}  // namespace paralox
