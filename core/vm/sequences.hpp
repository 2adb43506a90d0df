#pragma once

#include "paralox/core/vm/machine.hpp"

namespace paralox {

/// The hidden method that makes the calls of a sequence (dispatch/sequence.hpp). It is written on first use.
const Code& routineFor(Machine& machine, const Sequence& sequence);

}  // namespace paralox
