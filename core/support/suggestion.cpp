#include "paralox/core/support/suggestion.hpp"

#include <algorithm>
#include <cctype>

namespace paralox {
namespace {

/// Insertions, deletions, changes and swaps of neighbours, ignoring case.
std::size_t slipsBetween(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); };
  std::vector<std::vector<std::size_t>> slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = slips[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                        slips[i - 1][j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
        least = std::min(least, slips[i - 2][j - 2] + 1);
      }
    }
  }
  return slips.back().back();
}

}  // namespace

std::optional<std::string> closestName(std::string_view typed, const std::vector<std::string>& known) {
  // Counting slips takes time and memory in the product of the two lengths.
  constexpr std::size_t kLongestTyped = 100;
  if (typed.size() > kLongestTyped) return std::nullopt;
  std::optional<std::string> best;
  std::size_t fewest = std::max<std::size_t>(typed.size() / 3, 1) + 1;
  for (const std::string& name : known) {
    const bool isStart = typed.size() >= 3 && name.starts_with(typed);
    if (typed.size() > 2 * name.size() || (!isStart && name.size() >= typed.size() + fewest)) continue;
    const std::size_t slips = isStart ? 1 : slipsBetween(typed, name);
    if (slips >= fewest) continue;
    fewest = slips;
    best = name;
  }
  return best;
}

}  // namespace paralox
