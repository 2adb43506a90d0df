#pragma once

#include <boost/dynamic_bitset.hpp>
#include <functional>
#include <string_view>
#include <unordered_map>

#include "paralox/core/native/ir/ir.hpp"

namespace paralox::native {

/// Checks that each value is available wherever it is used: that every path there has made the value, and has
/// not destroyed it since. If nothing destroys values, that is to say that definitions dominate their uses.
/// The verifiers also ask with calls destroying all values, and with each result destroying what was in its
/// register.
///
/// It is a forward data-flow analysis that shares nothing with the allocator's liveness, which it checks.
class Availability {
 public:
  using Values = boost::dynamic_bitset<>;  ///< By `indexOf`.
  /// Takes the values that a node destroys out of the set.
  using Clobber = std::function<void(const Node&, Values&)>;

  /// Throws if a node is in the graph twice.
  explicit Availability(const Graph& graph);

  [[nodiscard]] std::size_t indexOf(const Node& node) const { return indexes_.at(&node); }
  [[nodiscard]] Values noValues() const { return Values(indexes_.size()); }

  /// A node reads its operands, clobbers `whileRunning`, may take its exit, and then clobbers `byResult`.
  /// The blocks' edges must be sound.
  void check(std::string_view complaint, const Clobber& whileRunning = {},
             const Clobber& byResult = {}) const;

 private:
  const Graph& graph_;
  std::unordered_map<const Node*, std::size_t> indexes_;
};

/// Throws the `InternalError` of a verifier.
[[noreturn]] void rejectGraph(const Block& block, const Node* node, std::string_view complaint);

}  // namespace paralox::native
