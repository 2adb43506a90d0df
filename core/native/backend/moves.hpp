#pragma once

#include <functional>
#include <vector>

#include "paralox/core/native/ir/ir.hpp"

// Leaving SSA form. A phi has no code of its own: each predecessor copies its input to the phi's home before
// it jumps. Those copies happen as if all at once, so they need an order in which none spoils another.
namespace paralox::native {

struct Move {
  const Node* to;
  const Node* from;
};

/// A register of each class that no node has.
struct SpareRegisters {
  std::uint16_t general;
  std::uint16_t vector;
};

/// The moves that a block must make before its jump.
std::vector<Move> movesOnLeaving(const Block& block);

/// Calls `copy` for one move after another, with the effect of making them all at once.
void sequenceMoves(std::vector<Move> moves, SpareRegisters spare,
                   const std::function<void(const Move&)>& copy);

/// Whether the block needs no code, so that jumps to it can go straight to its `destinationOf`.
bool onlyJumps(const Block& block);
const Block* destinationOf(const Block* block);

}  // namespace paralox::native
