// In SSA form liveness needs no fixed point: from each use, walk back along the edges to the one definition.

#include "paralox/core/native/backend/liveness.hpp"

#include <algorithm>

namespace paralox::native {
namespace {

class LivenessAnalysis {
 public:
  Liveness run(Graph& graph) {
    for (Block& block : graph.blocks) blocks_.push_back(&block);
    std::sort(blocks_.begin(), blocks_.end(), [](const Block* one, const Block* other) {
      return std::pair(one->isCold, one->order) < std::pair(other->isCold, other->order);
    });
    dropUnused();
    number();
    findLives();
    return {std::move(blocks_), std::move(nodes_), std::move(lives_)};
  }

 private:
  template <class Visit>
  static void eachInput(const Node& node, Visit visit) {
    const auto ifInBlock = [&](Node* input, bool isForExit) {
      if (input->isInBlock()) visit(*input, isForExit);
    };
    for (Node* input : node.in) ifInBlock(input, false);
    if (node.exit != nullptr) node.exit->eachNode([&](Node* input) { ifInBlock(input, true); });
  }

  void dropUnused() {
    std::vector<Node*> pending;
    const auto use = [&](Node& node, bool /*isForExit*/ = false) {
      if (!std::exchange(node.isUsed, true)) pending.push_back(&node);
    };
    for (const Block* block : blocks_) {
      for (Node* node : block->nodes) {
        if (node->hasEffects()) use(*node);
      }
    }
    while (!pending.empty()) {
      const Node* node = pending.back();
      pending.pop_back();
      eachInput(*node, use);
    }
    for (Block* block : blocks_) std::erase_if(block->nodes, [](const Node* node) { return !node->isUsed; });
  }

  void number() {
    for (std::uint32_t i = 0; i < blocks_.size(); ++i) {
      if (blocks_[i]->nodes.empty() || !blocks_[i]->nodes.back()->endsBlock())
        throw InternalError("A block has no end.");
      blocks_[i]->order = i;
      for (Node* node : blocks_[i]->nodes) {
        node->number = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back(node);
      }
    }
    lives_.resize(nodes_.size());
  }

  /// Walks back from a block that needs the node at its start, to where the node is made.
  void markLiveBefore(const Block& user, const Node& node, std::vector<const Block*>& pending) {
    const auto enter = [&](const Block& block) {
      if (node.number >= block.nodes.front()->number && node.number <= block.nodes.back()->number) return;
      if (std::exchange(lastEntered_[block.order], &node) != &node) pending.push_back(&block);
    };
    for (enter(user); !pending.empty();) {
      const Block& block = *pending.back();
      pending.pop_back();
      if (block.predecessors.empty()) throw InternalError("A value is used where it may not exist.");
      for (const Block* before : block.predecessors) {
        std::vector<std::uint32_t>& live = liveAfter_[before->order];
        if (live.empty() || live.back() != node.number) live.push_back(node.number);
        enter(*before);
      }
    }
  }

  void findLives() {
    liveAfter_.resize(blocks_.size());
    lastEntered_.resize(blocks_.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> uses;  // A node, and a later block that needs it.
    for (const Block* block : blocks_) {
      const auto note = [&](const Node& input) {
        if (input.number < block->nodes.front()->number || input.number > block->nodes.back()->number)
          uses.emplace_back(input.number, block->order);
      };
      for (const Node* node : block->nodes) {
        if (node->op != Ir::Phi)
          eachInput(*node, [&](const Node& input, bool /*isForExit*/) { note(input); });
      }
      block->eachPhiInput([&](const Node& /*phi*/, const Node& input) {
        if (!input.isInBlock()) return;
        note(input);
        liveAfter_[block->order].push_back(input.number);
      });
    }
    std::sort(uses.begin(), uses.end());
    std::vector<const Block*> pending;
    for (const auto& [node, block] : uses) markLiveBefore(*blocks_[block], *nodes_[node], pending);
    for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) addIntervals(**block);
    for (Life& life : lives_) std::reverse(life.range.begin(), life.range.end());
  }

  /// Blocks and nodes come last first.
  void addIntervals(const Block& block) {
    const std::uint32_t start = 2 * block.nodes.front()->number;
    const double frequency = frequencyOf(block);
    const auto liveUntil = [&](std::size_t node, std::uint32_t end) {
      LiveRange& range = lives_[node].range;
      if (range.empty() || range.back().from > end) range.push_back({start, end});
      range.back() = {start, std::max(range.back().to, end)};
    };
    for (const std::uint32_t node : liveAfter_[block.order])
      liveUntil(node, 2 * block.nodes.back()->number + 2);
    block.eachPhiInput([&](const Node& /*phi*/, const Node& input) {
      if (input.isInBlock()) lives_[input.number].weight += frequency / 2;
    });
    for (auto each = block.nodes.rbegin(); each != block.nodes.rend(); ++each) {
      const Node& node = **each;
      const std::uint32_t point = 2 * node.number;
      if (node.rep != Rep::None) {
        liveUntil(node.number, point + 2);
        if (node.op != Ir::Phi) lives_[node.number].range.back().from = point + 1;
        lives_[node.number].weight += frequency;
      }
      if (node.op == Ir::Phi) continue;
      eachInput(node, [&](const Node& input, bool isForExit) {
        // A helper's exit is taken after its call.
        liveUntil(input.number, point + (isForExit && node.op == Ir::Helper ? 2 : 1));
        if (!isForExit) lives_[input.number].weight += frequency;
      });
    }
  }

  std::vector<Block*> blocks_;
  std::vector<Node*> nodes_;
  std::vector<Life> lives_;
  std::vector<std::vector<std::uint32_t>> liveAfter_;  ///< By block, as is the next.
  std::vector<const Node*> lastEntered_;
};

}  // namespace

Liveness analyseLiveness(Graph& graph) { return LivenessAnalysis().run(graph); }

}  // namespace paralox::native
