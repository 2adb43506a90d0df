#pragma once

#include "paralox/core/engine.hpp"
#include "paralox/core/native/ir/builder.hpp"
#include "support/running.hpp"

namespace paralox::native {

/// What a builder works on. It is a base class so that it is made first.
struct Workbench {
  testing::Printer printer;
  Engine engine{testing::semanticsOf("classes"), printer, {}};
  Graph built;
  Dependencies assumed;
  Insn instruction;
};

/// A builder at the start of an empty graph. A test that derives from it can use all its protected members.
struct TestBuilder : Workbench, Builder {
  static constexpr std::uint32_t kSlots = 12;

  TestBuilder() : Builder(engine.machine, built, assumed) {
    position = &instruction;
    resume({newBlock(), std::vector<SlotState>(kSlots), {}, {}, {}});
  }

  /// Ends the path with an exit, which uses every register that was written.
  const Exit& finish() {
    const Block* last = at.block;
    leave(Reason::LoopEnd);
    return *last->nodes.back()->exit;
  }

  [[nodiscard]] std::size_t count(Ir op) const {
    std::size_t found = 0;
    for (const Block& block : built.blocks)
      found += std::count_if(block.nodes.begin(), block.nodes.end(),
                             [&](const Node* node) { return node->op == op; });
    return found;
  }

  Node* number(std::uint32_t slot) { return toDouble(requireNumber(read(slot))); }
  Node* sum(Node* left, Node* right) { return compute(Ir::Add, Rep::Double, left, right, 0, kNumber); }
  Node* box(Node* content) {
    Node* cell = newCell(baseShape(Kind::Box), Kind::Box, 1);
    storeWord(cell, 0, kBoxes, content);
    return cell;
  }
  Node* call() { return emit({.op = Ir::Call, .rep = Rep::Tagged, .in = {address(position)}}); }

  /// Runs each arm on its own side of a branch on a register, and goes on where they meet.
  template <class Then, class Else>
  void either(std::uint32_t slot, Then then, Else otherwise) {
    Path other = fork(isTruthy(read(slot)));
    if (isAlive()) then();
    Path first = takePath();
    resume(std::move(other));
    if (isAlive()) otherwise();
    merge({std::move(first), takePath()});
  }
};

}  // namespace paralox::native
