#pragma once

#include <optional>
#include <string>

#include "paralox/core/vm/machine.hpp"

namespace paralox {

/// A note on the likely cause of an error at the machine's position, if one suggests itself.
std::optional<std::string> hintFor(Machine& machine, const RuntimeError& error);

}  // namespace paralox
