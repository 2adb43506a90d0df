#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "paralox/core/library/loaded_library.hpp"

// Copies values from one machine to another. A model in Lox runs in a machine of its own, and two heaps can't
// point into each other. So a value crosses as a list of plain nodes, which refer to each other by number.
namespace paralox {

Marshalled marshal(ProgramState& state, std::span<const Value> values, std::span<Code* const> unit);

/// The number of what an object stands for, if it stands for something. See `Marshalled::kHandleField`.
std::optional<std::uint32_t> handleIn(Heap& heap, Value object);

/// A value for each node. One that is or holds an `Other` is unset. A function that is like one unpacked
/// before is that same closure. `valueFor` is given the number of each node that is a handle.
std::vector<Value> unmarshal(ProgramState& state, Libraries& libraries, const Marshalled& marshalled,
                             std::span<Code* const> unit,
                             const std::function<Value(std::uint32_t node)>& valueFor);

}  // namespace paralox
