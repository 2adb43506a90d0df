#pragma once

#include "paralox/core/native/backend/backend.hpp"

namespace paralox::native {

/// Turns a graph into code in the space: allocates its registers, and has the backend write it. If
/// `verifies`, it checks the graph first and the allocation after. Null if the graph is too large. Throws
/// `SpaceIsFull` and `NoExecutableMemory`.
std::unique_ptr<Compiled> generateCode(Graph& graph, Piece& piece, CodeSpace& space, Backend& backend,
                                       bool verifies);

}  // namespace paralox::native
