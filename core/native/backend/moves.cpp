#include "paralox/core/native/backend/moves.hpp"

#include <algorithm>

namespace paralox::native {

std::vector<Move> movesOnLeaving(const Block& block) {
  std::vector<Move> moves;
  block.eachPhiInput([&](const Node& phi, const Node& input) {
    if (input.home != phi.home) moves.push_back({&phi, &input});
  });
  return moves;
}

void sequenceMoves(std::vector<Move> moves, SpareRegisters spare,
                   const std::function<void(const Move&)>& copy) {
  const auto isSamePlace = [](const Node& one, const Node& other) {
    return one.home == other.home &&
           (one.home.is == Home::Is::Spill || (one.rep == Rep::Double) == (other.rep == Rep::Double));
  };
  // A cycle is broken by setting one of its values aside, in a spare register.
  Node aside{Ir::Phi};
  while (!moves.empty()) {
    const auto ready = std::find_if(moves.begin(), moves.end(), [&](const Move& move) {
      return std::none_of(moves.begin(), moves.end(),
                          [&](const Move& other) { return isSamePlace(*other.from, *move.to); });
    });
    if (ready != moves.end()) {
      copy(*ready);
      moves.erase(ready);
      continue;
    }
    const Node* blocked = std::find_if(moves.begin(), moves.end(), [&](const Move& move) {
                            return isSamePlace(*move.from, *moves.front().to);
                          })->from;
    aside.rep = blocked->rep;
    aside.home = {Home::Is::Register, aside.rep == Rep::Double ? spare.vector : spare.general};
    copy({&aside, blocked});
    for (Move& move : moves) {
      if (isSamePlace(*move.from, *blocked)) move.from = &aside;
    }
  }
}

bool onlyJumps(const Block& block) {
  const auto first = std::find_if(block.nodes.begin(), block.nodes.end(),
                                  [](const Node* node) { return node->op != Ir::Phi; });
  return (*first)->op == Ir::Jump && block.order > 0 && movesOnLeaving(block).empty();
}

const Block* destinationOf(const Block* block) {
  while (onlyJumps(*block)) block = block->successors.front();
  return block;
}

}  // namespace paralox::native
