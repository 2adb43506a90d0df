#include "paralox/core/native/ir/verifier.hpp"

#include "paralox/core/native/ir/availability.hpp"
#include "paralox/core/native/ir/signatures.hpp"

namespace paralox::native {
namespace {

bool hasItsSuccessors(const Block& block) {
  const Node& end = *block.nodes.back();
  const std::size_t count = block.successors.size();
  if (end.op != Ir::Switch) return count == (end.op == Ir::Branch ? 2U : end.op == Ir::Jump ? 1U : 0U);
  const Table& arms = *Value::fromBits(end.bits()).asRaw<const Table>();
  return std::all_of(arms.begin(), arms.end(), [&](std::uint8_t arm) { return arm < count; });
}

void verifyEdges(const Block& block) {
  if (block.nodes.empty() || !block.nodes.back()->endsBlock()) rejectGraph(block, nullptr, "has no end");
  if (!hasItsSuccessors(block)) rejectGraph(block, block.nodes.back(), "has the wrong number of successors");
  const auto listsItOnce = [&](const auto& blocks) {
    return std::count(blocks.begin(), blocks.end(), &block) == 1;
  };
  for (const Block* next : block.successors) {
    if (!listsItOnce(next->predecessors)) rejectGraph(block, nullptr, "disagrees with a successor");
  }
  for (const Block* before : block.predecessors) {
    if (!listsItOnce(before->successors)) rejectGraph(block, nullptr, "disagrees with a predecessor");
  }
}

std::string_view faultInPhi(const Block& block, const Node& phi) {
  if (phi.in.empty() || phi.in.size() != block.predecessors.size())
    return "needs one input for each predecessor";
  for (const Block* before : block.predecessors) {
    if (before->nodes.back()->op != Ir::Jump) return "follows a branch, which leaves no place for its moves";
  }
  return {};
}

std::string_view faultInExit(const Exit& exit, const Graph& graph) {
  if (exit.pc == nullptr) return "exits to no instruction";
  if (exit.frame > graph.extent) return "exits to a frame that the stack was not checked for";
  for (std::size_t i = 0; i < exit.slots.size(); ++i) {
    if (exit.slots[i].second == nullptr) return "exits with no value for a register";
    if (i > 0 && exit.slots[i - 1].first >= exit.slots[i].first)
      return "exits with a register twice, or out of order";
  }
  std::string_view fault;
  exit.eachNode([&](const Node* value) {
    const auto describesIt = [&](const VirtualCell& cell) {
      return cell.node == value && cell.real == nullptr;
    };
    if (value->op == Ir::Virtual && std::count_if(exit.cells.begin(), exit.cells.end(), describesIt) != 1)
      fault = "exits with a virtual cell that it can't make";
  });
  return fault;
}

/// `place` is not the block's last unless the node there ends it.
std::string_view faultAt(const Block& block, std::size_t place, const Graph& graph) {
  const Node& node = *block.nodes[place];
  if (!node.isInBlock()) return "belongs in no block";
  if (node.endsBlock() && place + 1 < block.nodes.size()) return "ends the block early";
  if (const std::string_view fault = faultInSignature(node); !fault.empty()) return fault;
  if (node.op == Ir::Phi)
    return place > 0 && block.nodes[place - 1]->op != Ir::Phi ? "must come first" : faultInPhi(block, node);
  if (node.op == Ir::Barrier) {
    const Node& store = *block.nodes[place + 1];
    if (store.op != Ir::Store || store.in.empty() || store.in[0] != node.in[0] || store.imm != node.imm)
      return "must come just before its store";
  }
  if (node.isCall() && node.imm > graph.extent) return "makes a frame that the stack was not checked for";
  return node.exit != nullptr ? faultInExit(*node.exit, graph) : std::string_view();
}

/// Sorts the blocks topologically, without the edges out of those that poll. What is left is on or after a
/// cycle.
void verifyCyclesPoll(const Graph& graph) {
  std::unordered_map<const Block*, std::size_t> edgesIn;
  std::set<const Block*> polling;
  for (const Block& block : graph.blocks) {
    const auto polls = [](const Node* node) { return node->op == Ir::Spend || node->isCall(); };
    if (std::any_of(block.nodes.begin(), block.nodes.end(), polls)) {
      polling.insert(&block);
    } else {
      for (const Block* next : block.successors) ++edgesIn[next];
    }
  }
  std::vector<const Block*> ready;
  for (const Block& block : graph.blocks) {
    if (edgesIn[&block] == 0) ready.push_back(&block);
  }
  while (!ready.empty()) {
    const Block* block = ready.back();
    ready.pop_back();
    for (const Block* next : block->successors) {
      if (!polling.contains(block) && --edgesIn[next] == 0) ready.push_back(next);
    }
  }
  for (const Block& block : graph.blocks) {
    if (edgesIn[&block] > 0) rejectGraph(block, nullptr, "is on or after a loop that takes no step");
  }
}

}  // namespace

void verify(const Graph& graph) {
  if (graph.blocks.empty() || !graph.blocks.front().predecessors.empty())
    throw InternalError("malformed IR: there is no entry block.");
  for (const Block& block : graph.blocks) verifyEdges(block);
  for (const Block& block : graph.blocks) {
    for (std::size_t place = 0; place < block.nodes.size(); ++place) {
      const std::string_view fault = faultAt(block, place, graph);
      if (!fault.empty()) rejectGraph(block, block.nodes[place], fault);
    }
  }
  const Availability availability(graph);
  availability.check("uses a value whose definition does not dominate it");
  availability.check("uses a value from before a call", [](const Node& node, Availability::Values& values) {
    if (node.isCall()) values.reset();
  });
  verifyCyclesPoll(graph);
}

}  // namespace paralox::native
