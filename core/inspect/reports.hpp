#pragma once

#include "paralox/core/observe/costs.hpp"
#include "paralox/core/observe/snapshot.hpp"

// Reports on a machine, in plain data.
namespace paralox {

class Describer;
struct Machine;

/// `describer` is that of the run's events, so that both give a value the same identity; null if there are
/// none.
Snapshot takeSnapshot(Machine& machine, Describer* describer, const Snapshot::Limits& limits);
/// All but the times of compiling and running.
Costs costsOf(const Machine& machine);

}  // namespace paralox
