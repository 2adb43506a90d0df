#pragma once

#include <tsl/robin_map.h>

#include <boost/container_hash/hash.hpp>
#include <string_view>
#include <type_traits>

#include "paralox/core/support/scramble.hpp"

namespace paralox {

/// An open table takes the low bits of a hash as they are, and those of addresses and doubles are poor.
struct ScrambledHash {
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
  template <class Key>
  std::size_t operator()(const Key& key) const {
    return scramble(boost::hash<Key>{}(key));
  }
};

/// For tables that grow with a program. Adding an entry may move the others.
template <class Key, class Mapped>
using HashMap = tsl::robin_map<Key, Mapped, ScrambledHash, std::equal_to<>,
                               std::allocator<std::pair<Key, Mapped>>, std::is_same_v<Key, std::string_view>>;

/// A load factor for a table whose size matters more than its speed. The usual is a half.
inline constexpr float kFullTable = 0.85F;

template <class Table, class Test>
void eraseIf(Table& map, Test test) {
  for (auto entry = map.begin(); entry != map.end();)
    entry = test(*entry) ? map.erase(entry) : std::next(entry);
}

}  // namespace paralox
