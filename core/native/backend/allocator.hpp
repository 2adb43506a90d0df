#pragma once

#include <optional>
#include <vector>

#include "paralox/core/native/ir/ir.hpp"

namespace paralox::native {

/// The registers that nodes may have, by the processor's numbers, the most favoured first.
struct RegisterFile {
  std::span<const std::uint16_t> general;
  std::span<const std::uint16_t> vector;
};

/// Drops unused nodes and gives each of the others one home for its whole life. Gives the blocks in the
/// order in which to lay them out, or nothing if too many values are alive at once.
std::optional<std::vector<Block*>> allocateRegisters(Graph& graph, const RegisterFile& registers);

/// Throws `InternalError` unless each value has a home that it may have, and is still in it at every use.
void verifyAllocation(const Graph& graph, const RegisterFile& registers);

}  // namespace paralox::native
