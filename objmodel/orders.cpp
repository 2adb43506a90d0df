#include "paralox/objmodel/orders.hpp"

#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/max_element.hpp>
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

std::optional<Types> mergeAsClos(std::span<const Types> orders) {
  const Types all = mergeDepthFirst(orders);
  std::unordered_map<const Type*, Types> followers;
  std::unordered_map<const Type*, int> blockers;
  const auto keepInOrder = [&](const Type* first, const Types& rest) {
    for (Type* next : rest) {
      if (first != nullptr) followers[first].push_back(next), ++blockers[next];
      first = next;
    }
  };
  const auto parents =
      orders | ranges::views::transform([](const Types& order) { return order.front(); }) | ranges::to<Types>;
  keepInOrder(nullptr, parents);
  for (const Type* type : all) keepInOrder(type, type->lineage->parents);

  // Of those that may come next, the one with a direct subclass furthest on in the list so far is taken.
  std::unordered_map<const Type*, std::size_t> lastChild;
  Types merged;
  Types free = blockers[parents.front()] == 0 ? Types{parents.front()} : Types{};
  while (!free.empty()) {
    const auto best =
        ranges::max_element(free, std::less{}, [&](const Type* type) { return lastChild[type]; });
    const Type* type = merged.emplace_back(*best);
    free.erase(best);
    for (const Type* parent : type->lineage->parents) lastChild[parent] = merged.size();
    for (Type* next : followers[type]) {
      if (--blockers[next] == 0) free.push_back(next);
    }
  }
  return merged.size() == all.size() ? std::optional(merged) : std::nullopt;
}

// Each module's own list goes in at the front, in order. One that is there already stays where it is, and if
// this class included it, the rest go in after it.
Types mergeAsMixins(std::span<const Types> orders) {
  const std::unordered_set<const Type*> inherited(orders.front().begin(), orders.front().end());
  Types included;
  for (const Types& module : orders.subspan(1)) {
    std::size_t place = 0;
    for (Type* type : module) {
      if (inherited.contains(type)) continue;
      const auto known = static_cast<std::size_t>(ranges::find(included, type) - included.begin());
      if (known == included.size())
        included.insert(included.begin() + static_cast<std::ptrdiff_t>(place++), type);
      else
        place = std::max(place, known + 1);
    }
  }
  included.insert(included.end(), orders.front().begin(), orders.front().end());
  return included;
}

}  // namespace paralox
