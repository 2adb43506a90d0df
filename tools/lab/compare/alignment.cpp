#include "paralox/tools/lab/compare/alignment.hpp"

#include <range/v3/algorithm/lower_bound.hpp>
#include <unordered_map>

namespace paralox::lab {
namespace {

using Keys = std::vector<std::uint32_t>;
using IndexesByKey = std::unordered_map<std::uint32_t, std::vector<std::size_t>>;

struct Point {
  std::size_t left;
  std::size_t right;

  [[nodiscard]] std::size_t sum() const { return left + right; }
};

/// The pair of equal keys from `start` on that skips the fewest items, or `end` if there is none.
Point nextMeeting(const Keys& left, const IndexesByKey& right, Point start, Point end) {
  Point best = end;
  for (std::size_t at = start.left; at < left.size() && at + start.right < best.sum(); ++at) {
    const auto indexes = right.find(left[at]);
    if (indexes == right.end()) continue;
    const auto partner = ranges::lower_bound(indexes->second, start.right);
    if (partner != indexes->second.end() && at + *partner < best.sum()) best = {at, *partner};
  }
  return best;
}

}  // namespace

std::vector<Pairing> align(const Keys& left, const Keys& right) {
  IndexesByKey indexes;
  for (std::size_t index = 0; index < right.size(); ++index) indexes[right[index]].push_back(index);

  std::vector<Pairing> pairings;
  const Point end{left.size(), right.size()};
  for (Point at{0, 0}; at.sum() < end.sum();) {
    const Point meeting = nextMeeting(left, indexes, at, end);
    while (at.sum() < meeting.sum()) {
      if (at.right == meeting.right || (at.left < meeting.left && left[at.left] <= right[at.right])) {
        pairings.push_back({at.left++, std::nullopt});
      } else {
        pairings.push_back({std::nullopt, at.right++});
      }
    }
    if (at.sum() < end.sum()) pairings.push_back({at.left++, at.right++});
  }
  return pairings;
}

}  // namespace paralox::lab
