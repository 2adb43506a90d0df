#pragma once

#include <vector>

#include "paralox/core/native/ir/ir.hpp"

namespace paralox::native {

/// Points in the code, from one up to but not including another. The node with number n reads its inputs at
/// point 2n and has its result from 2n + 1, so a result can take the register of an input that dies there.
struct Interval {
  std::uint32_t from;
  std::uint32_t to;

  bool operator<(const Interval& other) const { return from < other.from; }
};
/// Where a value is still needed, in order.
using LiveRange = boost::container::small_vector<Interval, 2>;

struct Life {
  LiveRange range;
  double weight = 0;  ///< A guess at how often the value is made or used.
};

struct Liveness {
  std::vector<Block*> blocks;  ///< As they will be laid out: by `Block::order`, with the cold ones last.
  std::vector<Node*> nodes;    ///< By `Node::number`, as is the next.
  std::vector<Life> lives;
};

/// Drops the nodes that nothing needs, numbers the blocks and nodes, and finds each value's live range.
Liveness analyseLiveness(Graph& graph);

/// A guess at how often a block runs: eight times for each loop around it.
inline double frequencyOf(const Block& block) {
  return (block.isCold ? 0.001 : 1.0) * static_cast<double>(1U << (3 * std::min(block.loopDepth, 6U)));
}

}  // namespace paralox::native
