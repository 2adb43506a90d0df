#pragma once

#include <algorithm>
#include <functional>

namespace paralox::lab {

/// Sorts by a key, and keeps the order of items whose keys are equal. This is the one algorithm that we don't
/// take from range-v3: its `stable_sort`, in version 0.12, reorders equal items in a range of a few hundred.
template <class Items, class Key, class Less = std::less<>>
void stableSortBy(Items& items, const Key& key, const Less& less = {}) {
  std::stable_sort(items.begin(), items.end(), [&](const auto& one, const auto& other) {
    return less(std::invoke(key, one), std::invoke(key, other));
  });
}

}  // namespace paralox::lab
