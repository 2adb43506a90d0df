#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "paralox/core/library/loaded_library.hpp"

namespace paralox {

Marshalled marshal(ProgramState& state, std::span<const Value> values, std::span<Code* const> unit);

/// A value for each node. One that is or holds an `Other` is unset. A function that is like one unpacked
/// before is that same closure.
std::vector<Value> unmarshal(ProgramState& state, LoadedLibrary& library, const Marshalled& marshalled,
                             std::span<Code* const> unit,
                             const std::function<Value(std::uint32_t handle)>& valueFor);

}  // namespace paralox
