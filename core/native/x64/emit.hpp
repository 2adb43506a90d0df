#pragma once

#include "paralox/core/native/backend/piece.hpp"
#include "paralox/core/native/x64/glue.hpp"

namespace paralox::native {

/// Turns a graph into x86-64 code. Null if it is too large. Throws `SpaceIsFull` and `NoExecutableMemory`.
std::unique_ptr<Compiled> emit(Graph& graph, Piece& piece, CodeSpace& space, const Glue& glue);

}  // namespace paralox::native
