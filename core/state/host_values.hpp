#pragma once

#include <optional>

#include "paralox/core/state/program_state.hpp"

// Values cross between a program and its host as copies, so the host never holds an address that the
// collector may change.
namespace paralox {

/// Nothing unless the value is nil, a Boolean, a number or a string.
std::optional<HostValue> plainCopy(ProgramState& state, Value value);
Value fromHost(ProgramState& state, const HostValue& value);

}  // namespace paralox
