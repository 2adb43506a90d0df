#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace paralox::lab {

/// Indexes into two sequences: both for items with equal keys, or one for an item without a partner.
struct Pairing {
  std::optional<std::size_t> left;
  std::optional<std::size_t> right;
};

/// Lays two sequences side by side, each whole and in order. Where they part, they meet again at the
/// nearest pair of equal keys, and the items in between are merged with smaller keys first.
///
/// That may pair fewer items than a longest common subsequence, but takes O(n log n) even when a runaway
/// loop has printed a million lines on one side alone.
std::vector<Pairing> align(const std::vector<std::uint32_t>& left, const std::vector<std::uint32_t>& right);

}  // namespace paralox::lab
