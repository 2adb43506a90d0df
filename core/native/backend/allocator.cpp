// Priority-based register allocation: the values that are used most often for the length of their live range
// choose first, and the rest are spilled. No range is ever split, which costs little here, since no value
// lives across a call.

#include "paralox/core/native/backend/allocator.hpp"

#include <algorithm>
#include <numeric>

#include "paralox/core/native/backend/liveness.hpp"

namespace paralox::native {
namespace {

/// Nodes that share a home: a phi, and those of its inputs that never live at the same time. Coalescing them
/// saves the moves between them.
struct Web : Life {
  std::uint32_t leader = 0;  ///< A node of the same web. The leader's own entry describes it all.
  Home home;
};

bool overlap(const LiveRange& one, const LiveRange& other) {
  for (auto a = one.begin(), b = other.begin(); a != one.end() && b != other.end();) {
    if (a->from < b->to && b->from < a->to) return true;
    ++(a->to <= b->to ? a : b);
  }
  return false;
}

/// The points at which one register or spill slot is taken.
class Occupancy {
 public:
  [[nodiscard]] bool isFree(const LiveRange& range) const {
    return std::none_of(range.begin(), range.end(), [&](Interval interval) { return isTaken(interval); });
  }
  [[nodiscard]] bool isTaken(Interval interval) const {
    const auto next = std::lower_bound(taken_.begin(), taken_.end(), Interval{interval.to, 0});
    return next != taken_.begin() && std::prev(next)->to > interval.from;
  }
  void take(const LiveRange& range) {
    for (const Interval interval : range)
      taken_.insert(std::lower_bound(taken_.begin(), taken_.end(), interval), interval);
  }

 private:
  std::vector<Interval> taken_;
};

class Allocator {
 public:
  Allocator(Liveness liveness, const RegisterFile& registers)
      : registers_(registers), blocks_(std::move(liveness.blocks)), nodes_(std::move(liveness.nodes)) {
    webs_.reserve(nodes_.size());
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) webs_.push_back({std::move(liveness.lives[i]), i, {}});
  }

  std::optional<std::vector<Block*>> run() {
    joinPhis();
    if (!assign()) return std::nullopt;
    noteLiveAcrossHelpers();
    return std::move(blocks_);
  }

 private:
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
      block->eachPhiInput([&](const Node& phi, const Node& input) {
        if (!input.isInBlock()) return;
        Web& joint = webOf(phi);
        Web& other = webOf(input);
        if (&joint == &other || overlap(joint.range, other.range)) return;
        const auto middle = joint.range.insert(joint.range.end(), other.range.begin(), other.range.end());
        std::inplace_merge(joint.range.begin(), middle, joint.range.end());
        joint.weight += other.weight;
        other.leader = joint.leader;
      });
    }
  }

  bool assign() {
    std::vector<std::pair<double, std::uint32_t>> queue;
    for (std::uint32_t i = 0; i < webs_.size(); ++i) {
      const Web& web = webs_[i];
      if (web.leader != i || web.range.empty()) continue;
      const auto length =
          std::accumulate(web.range.begin(), web.range.end(), 0.0,
                          [](double sum, Interval each) { return sum + (each.to - each.from); });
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
    const auto take = [&](Occupancy& occupancy, Home home) {
      if (!occupancy.isFree(web.range)) return false;
      occupancy.take(web.range);
      web.home = home;
      return true;
    };
    for (const std::uint16_t reg : isDouble ? registers_.vector : registers_.general) {
      if (take(inRegisters_[bitOfRegister(reg, isDouble)], {Home::Is::Register, reg})) return true;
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
      const auto note = [&](std::uint16_t reg, bool isVector) {
        const bool isResult = !isVector && node->home == Home{Home::Is::Register, reg};
        const std::size_t bit = bitOfRegister(reg, isVector);
        if (!isResult && inRegisters_[bit].isTaken({2 * node->number + 1, 2 * node->number + 2}))
          node->liveAcross |= RegisterSet{1} << bit;
      };
      for (const std::uint16_t reg : registers_.general) note(reg, false);
      for (const std::uint16_t reg : registers_.vector) note(reg, true);
    }
  }

  const RegisterFile& registers_;
  std::vector<Block*> blocks_;
  std::vector<Node*> nodes_;
  std::vector<Web> webs_;
  std::array<Occupancy, 2 * kMostMachineRegisters> inRegisters_;
  std::vector<Occupancy> spills_;
};

}  // namespace

std::optional<std::vector<Block*>> allocateRegisters(Graph& graph, const RegisterFile& registers) {
  return Allocator(analyseLiveness(graph), registers).run();
}

}  // namespace paralox::native
