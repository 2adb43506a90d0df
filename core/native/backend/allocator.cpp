// The values that are used most often for their length of life choose first. None is ever split, which
// costs little here, since no value lives across a call.

#include "paralox/core/native/backend/allocator.hpp"

#include <algorithm>
#include <numeric>

#include "paralox/core/native/context.hpp"

namespace paralox::native {
namespace {

/// A node reads its inputs at one point, and has its result from the next.
struct Stretch {
  std::uint32_t from;
  std::uint32_t to;

  bool operator<(const Stretch& other) const { return from < other.from; }
};
using Stretches = boost::container::small_vector<Stretch, 2>;

/// Nodes that share a home: a phi, and those of its inputs that never live at the same time.
struct Web {
  Stretches life;  ///< In order.
  double weight = 0;
  std::uint32_t leader = 0;
  Home home;
};

bool overlap(const Stretches& one, const Stretches& other) {
  for (auto a = one.begin(), b = other.begin(); a != one.end() && b != other.end();) {
    if (a->from < b->to && b->from < a->to) return true;
    ++(a->to <= b->to ? a : b);
  }
  return false;
}

double frequencyOf(const Block& block) {
  return (block.isCold ? 0.001 : 1.0) * static_cast<double>(1U << (3 * std::min(block.loopDepth, 6U)));
}

/// The points at which one register or spill slot is taken.
class Diary {
 public:
  [[nodiscard]] bool isFree(const Stretches& life) const {
    return std::none_of(life.begin(), life.end(), [&](Stretch stretch) { return isTaken(stretch); });
  }
  [[nodiscard]] bool isTaken(Stretch stretch) const {
    const auto next = std::lower_bound(taken_.begin(), taken_.end(), Stretch{stretch.to, 0});
    return next != taken_.begin() && std::prev(next)->to > stretch.from;
  }
  void take(const Stretches& life) {
    for (const Stretch stretch : life)
      taken_.insert(std::lower_bound(taken_.begin(), taken_.end(), stretch), stretch);
  }

 private:
  std::vector<Stretch> taken_;
};

class Allocator {
 public:
  Allocator(Graph& graph, const RegisterFile& registers) : graph_(graph), registers_(registers) {}

  std::optional<std::vector<Block*>> run() {
    for (Block& block : graph_.blocks) blocks_.push_back(&block);
    std::sort(blocks_.begin(), blocks_.end(), [](const Block* one, const Block* other) {
      return std::pair(one->isCold, one->order) < std::pair(other->isCold, other->order);
    });
    dropUnused();
    number();
    findLives();
    joinPhis();
    if (!assign()) return std::nullopt;
    noteLiveAcrossHelpers();
    return std::move(blocks_);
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

  template <class Visit>
  static void eachPhiInput(const Block& from, Visit visit) {
    for (const Block* to : from.successors) {
      const auto index =
          std::find(to->predecessors.begin(), to->predecessors.end(), &from) - to->predecessors.begin();
      for (auto phi = to->nodes.begin(); (*phi)->op == Ir::Phi; ++phi) {
        if ((*phi)->in[index]->isInBlock()) visit(**phi, *(*phi)->in[index]);
      }
    }
  }

  void dropUnused() {
    std::vector<Node*> pending;
    const auto use = [&](Node& node, bool /*isForExit*/ = false) {
      if (!std::exchange(node.isUsed, true)) pending.push_back(&node);
    };
    for (const Block* block : blocks_) {
      for (Node* node : block->nodes) {
        if (node->op >= Ir::StoreSlot) use(*node);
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
      if (blocks_[i]->nodes.empty() || blocks_[i]->nodes.back()->op < Ir::Jump)
        throw InternalError("A block has no end.");
      blocks_[i]->order = i;
      for (Node* node : blocks_[i]->nodes) {
        node->number = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back(node);
      }
    }
    webs_.resize(nodes_.size());
    for (std::uint32_t i = 0; i < webs_.size(); ++i) webs_[i].leader = i;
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
      eachPhiInput(*block, [&](const Node& /*phi*/, const Node& input) {
        note(input);
        liveAfter_[block->order].push_back(input.number);
      });
    }
    std::sort(uses.begin(), uses.end());
    std::vector<const Block*> pending;
    for (const auto& [node, block] : uses) markLiveBefore(*blocks_[block], *nodes_[node], pending);
    for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) addStretches(**block);
    for (Web& web : webs_) std::reverse(web.life.begin(), web.life.end());
  }

  /// Blocks and nodes come last first.
  void addStretches(const Block& block) {
    const std::uint32_t start = 2 * block.nodes.front()->number;
    const double frequency = frequencyOf(block);
    const auto liveUntil = [&](std::size_t node, std::uint32_t end) {
      Stretches& life = webs_[node].life;
      if (life.empty() || life.back().from > end) life.push_back({start, end});
      life.back() = {start, std::max(life.back().to, end)};
    };
    for (const std::uint32_t node : liveAfter_[block.order])
      liveUntil(node, 2 * block.nodes.back()->number + 2);
    eachPhiInput(
        block, [&](const Node& /*phi*/, const Node& input) { webs_[input.number].weight += frequency / 2; });
    for (auto each = block.nodes.rbegin(); each != block.nodes.rend(); ++each) {
      const Node& node = **each;
      const std::uint32_t point = 2 * node.number;
      if (node.rep != Rep::None) {
        liveUntil(node.number, point + 2);
        if (node.op != Ir::Phi) webs_[node.number].life.back().from = point + 1;
        webs_[node.number].weight += frequency;
      }
      if (node.op == Ir::Phi) continue;
      eachInput(node, [&](const Node& input, bool isForExit) {
        // A helper's exit is taken after its call.
        liveUntil(input.number, point + (isForExit && node.op == Ir::Helper ? 2 : 1));
        if (!isForExit) webs_[input.number].weight += frequency;
      });
    }
  }

  Web& webOf(const Node& node) {
    std::uint32_t at = node.number;
    while (webs_[at].leader != at) at = webs_[at].leader;
    return webs_[at];
  }

  void joinPhis() {
    std::vector<Block*> byFrequency = blocks_;
    std::stable_sort(byFrequency.begin(), byFrequency.end(), [](const Block* one, const Block* other) {
      return frequencyOf(*one) > frequencyOf(*other);
    });
    for (const Block* block : byFrequency) {
      eachPhiInput(*block, [&](const Node& phi, const Node& input) {
        Web& joint = webOf(phi);
        Web& other = webOf(input);
        if (&joint == &other || overlap(joint.life, other.life)) return;
        const auto middle = joint.life.insert(joint.life.end(), other.life.begin(), other.life.end());
        std::inplace_merge(joint.life.begin(), middle, joint.life.end());
        joint.weight += other.weight;
        other.leader = joint.leader;
      });
    }
  }

  bool assign() {
    std::vector<std::pair<double, std::uint32_t>> queue;
    for (std::uint32_t i = 0; i < webs_.size(); ++i) {
      const Web& web = webs_[i];
      if (web.leader != i || web.life.empty()) continue;
      const auto length =
          std::accumulate(web.life.begin(), web.life.end(), 0.0,
                          [](double sum, Stretch each) { return sum + (each.to - each.from); });
      queue.emplace_back(-web.weight / std::sqrt(length), i);
    }
    std::sort(queue.begin(), queue.end());
    for (const auto& [priority, index] : queue) {
      if (!findHome(webs_[index], nodes_[index]->rep == Rep::Double)) return false;
    }
    for (Node* node : nodes_) node->home = webOf(*node).home;
    return true;
  }

  bool findHome(Web& web, bool isDouble) {
    const auto take = [&](Diary& diary, Home home) {
      if (!diary.isFree(web.life)) return false;
      diary.take(web.life);
      web.home = home;
      return true;
    };
    for (const std::uint16_t reg : isDouble ? registers_.vector : registers_.general) {
      if (take(diaries_[reg + (isDouble ? kRegisterCount : 0)], {Home::Is::Register, reg})) return true;
    }
    for (std::uint16_t slot = 0; slot < kMostSpills; ++slot) {
      if (take(slot < spills_.size() ? spills_[slot] : spills_.emplace_back(), {Home::Is::Spill, slot}))
        return true;
    }
    return false;
  }

  void noteLiveAcrossHelpers() {
    for (Node* node : nodes_) {
      if (node->op != Ir::Helper) continue;
      for (std::size_t reg = 0; reg < diaries_.size(); ++reg) {
        const bool isResult = node->home == Home{Home::Is::Register, static_cast<std::uint16_t>(reg)};
        if (!isResult && diaries_[reg].isTaken({2 * node->number + 1, 2 * node->number + 2}))
          node->liveAcross |= 1U << reg;
      }
    }
  }

  Graph& graph_;
  const RegisterFile& registers_;
  std::vector<Block*> blocks_;
  std::vector<Node*> nodes_;
  std::vector<std::vector<std::uint32_t>> liveAfter_;  ///< By block, as is the next.
  std::vector<const Node*> lastEntered_;
  std::vector<Web> webs_;
  std::array<Diary, 2 * kRegisterCount> diaries_;
  std::vector<Diary> spills_;
};

}  // namespace

std::optional<std::vector<Block*>> allocateRegisters(Graph& graph, const RegisterFile& registers) {
  return Allocator(graph, registers).run();
}

}  // namespace paralox::native
