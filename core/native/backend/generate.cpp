#include "paralox/core/native/backend/generate.hpp"

#include "paralox/core/native/ir/verifier.hpp"

namespace paralox::native {

std::unique_ptr<Compiled> generateCode(Graph& graph, Piece& piece, CodeSpace& space, Backend& backend,
                                       bool verifies) {
  if (verifies) verify(graph);
  const std::optional<std::vector<Block*>> layout = allocateRegisters(graph, backend.registers);
  if (!layout) return nullptr;
  if (verifies) verifyAllocation(graph, backend.registers);
  auto compiled = std::make_unique<Compiled>();
  space.addCode([&](std::span<std::uint8_t> room) {
    compiled->entry = room.data();
    return compiled->bytes = backend.write(room, graph, *layout, piece, *compiled);
  });
  if (compiled->bytes == 0) return nullptr;
  compiled->tables.swap(graph.tables);
  return compiled;
}

}  // namespace paralox::native
