// How paths part and leave: branches, guards, and the state that an exit hands to the interpreter.

#include <algorithm>

#include "paralox/core/native/ir/builder.hpp"

namespace paralox::native {
namespace {

void link(Block* from, Block* to) {
  from->successors.push_back(to);
  to->predecessors.push_back(from);
}

}  // namespace

Block* Builder::newBlock() {
  Block* block = &graph_.blocks.emplace_back();
  block->loopDepth = loopDepth;
  return block;
}

// Blocks are laid out in the order in which they are taken up.
void Builder::resume(Path path) {
  at = std::move(path);
  if (isAlive() && at.block->order == 0) {
    at.block->order = ++blockCount_;
    at.block->loopDepth = loopDepth;
  }
}

Path Builder::fork(const Condition& condition) {
  Path other = at;
  if (condition.known || !isAlive()) {
    (condition.known.value_or(true) ? other : at).block = nullptr;
    return other;
  }
  emitTest(Ir::Branch, condition);
  Block* from = at.block;
  for (Path* side : {&at, &other}) {
    side->block = newBlock();
    side->block->isCold = from->isCold;
    link(from, side->block);
  }
  within(other, [&] { return learn(condition, false), 0; });
  resume(takePath());
  learn(condition, true);
  return other;
}

std::vector<Path> Builder::forkBy(Node* index, const Table& arms, std::size_t count) {
  emit({.op = Ir::Switch,
        .imm = reinterpret_cast<std::intptr_t>(&*graph_.tables.insert(arms).first),
        .in = {index}});
  Block* from = at.block;
  std::vector<Path> paths(count, takePath());
  for (Path& path : paths) {
    path.block = newBlock();
    path.block->isCold = from->isCold;
    link(from, path.block);
  }
  return paths;
}

void Builder::require(const Condition& condition, Reason reason) {
  if (condition.known == true || !isAlive()) return;
  if (misses != nullptr) {
    misses->push_back(fork(condition));
    misses->back().block->isCold |= !condition.known;
  } else if (condition.known) {
    leave(reason);
  } else {
    const Exit* exit = exitFor(reason);
    emitTest(Ir::Guard, condition)->exit = exit;
    learn(condition, true);
  }
}

void Builder::leave(Reason reason) {
  if (!isAlive()) return;
  emit({.op = Ir::Exit, .exit = exitFor(reason)});
  at.block->isCold |= at.block->nodes.size() == 1;
  at.block = nullptr;
}

const Exit* Builder::exitFor(Reason reason) {
  Exit exit{reason, position, frameBase, {}, reachableCells()};
  for (std::uint32_t i = 0; i < at.slots.size(); ++i) {
    if (at.slots[i].isDirty) exit.slots.emplace_back(i, at.slots[i].value);
  }
  if (graph_.exits.empty() || !(graph_.exits.back() == exit)) graph_.exits.push_back(std::move(exit));
  return &graph_.exits.back();
}

void Builder::jumpTo(Block* target) {
  emit({Ir::Jump});
  link(at.block, target);
}

}  // namespace paralox::native
