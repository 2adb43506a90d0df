#include "paralox/objmodel/orders.hpp"

#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>
#include <unordered_map>
#include <unordered_set>

namespace paralox {

std::optional<Types> mergeByC3(std::span<const Types> orders) {
  using Rest = std::span<Type* const>;
  const auto parents =
      orders | ranges::views::transform([](const Types& order) { return order.front(); }) | ranges::to<Types>;
  std::vector<Rest> lists(orders.begin(), orders.end());
  lists.emplace_back(parents);

  // A type may come next once no list has anything before it.
  std::unordered_map<const Type*, int> blockers;
  for (const Rest list : lists) {
    for (const Type* type : list.subspan(1)) ++blockers[type];
  }
  Types merged;
  while (!lists.empty()) {
    const auto free = ranges::find_if(lists, [&](Rest list) { return blockers[list.front()] == 0; });
    if (free == lists.end()) return std::nullopt;
    merged.push_back(free->front());
    for (Rest& list : lists) {
      if (list.front() != merged.back()) continue;
      list = list.subspan(1);
      if (!list.empty()) --blockers[list.front()];
    }
    std::erase_if(lists, [](Rest list) { return list.empty(); });
  }
  return merged;
}

Types mergeDepthFirst(std::span<const Types> orders) {
  Types merged;
  std::unordered_set<const Type*> seen;
  for (const Types& order : orders) {
    for (Type* type : order) {
      if (seen.insert(type).second) merged.push_back(type);
    }
  }
  return merged;
}

}  // namespace paralox
