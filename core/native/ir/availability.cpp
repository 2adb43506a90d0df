#include "paralox/core/native/ir/availability.hpp"

#include <fmt/format.h>

#include "paralox/core/native/ir/signatures.hpp"

namespace paralox::native {

void rejectGraph(const Block& block, const Node* node, std::string_view complaint) {
  if (node == nullptr) throw InternalError(fmt::format("malformed IR: block {} {}.", block.order, complaint));
  const auto place = std::find(block.nodes.begin(), block.nodes.end(), node) - block.nodes.begin();
  throw InternalError(fmt::format("malformed IR: node {} ({}) of block {} {}.", place, nameOf(node->op),
                                  block.order, complaint));
}

Availability::Availability(const Graph& graph) : graph_(graph) {
  for (const Block& block : graph.blocks) {
    for (const Node* node : block.nodes) {
      if (!indexes_.emplace(node, indexes_.size()).second) rejectGraph(block, node, "is in the graph twice");
    }
  }
}

void Availability::check(std::string_view complaint, const Clobber& whileRunning,
                         const Clobber& byResult) const {
  // The set at the start of a block only ever shrinks, so a value that is missing once is missing for good.
  std::unordered_map<const Block*, Values> atStart{{&graph_.blocks.front(), noValues()}};
  for (std::deque pending{&graph_.blocks.front()}; !pending.empty(); pending.pop_front()) {
    const Block& block = *pending.front();
    Values values = atStart.at(&block);
    const auto use = [&](const Node* user, const Node* value) {
      if (!value->isInBlock()) return;
      const auto index = indexes_.find(value);
      if (index == indexes_.end() || !values[index->second]) rejectGraph(block, user, complaint);
    };
    for (const Node* node : block.nodes) {
      if (node->op != Ir::Phi) {
        for (const Node* input : node->in) use(node, input);
      }
      if (whileRunning) whileRunning(*node, values);
      if (node->exit != nullptr) node->exit->eachNode([&](const Node* value) { use(node, value); });
      if (node->rep == Rep::None) continue;
      if (byResult) byResult(*node, values);
      values.set(indexOf(*node));
    }
    block.eachPhiInput([&](const Node& /*phi*/, const Node& input) { use(block.nodes.back(), &input); });
    for (const Block* next : block.successors) {
      const auto [known, isNew] = atStart.try_emplace(next, values);
      if (!isNew && known->second.is_subset_of(values)) continue;
      known->second &= values;
      pending.push_back(next);
    }
  }
  for (const Block& block : graph_.blocks) {
    if (!atStart.contains(&block)) rejectGraph(block, nullptr, "can't be reached");
  }
}

}  // namespace paralox::native
