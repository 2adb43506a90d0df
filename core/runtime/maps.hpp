#pragma once

#include <span>

#include "paralox/core/runtime/strings.hpp"

namespace paralox {

/// The operations on maps, whose keys match by `==` and keep the order in which they came.
class Maps {
 public:
  Maps(Heap& heap, Strings& strings) : heap_(heap), strings_(strings) {}

  Map* make() { return heap_.allocate<Map>(Kind::Map); }
  /// The value, or unset.
  Value get(Map* map, Value key);
  void set(Map* map, Value key, Value value);
  /// The value that it had, or nil.
  Value remove(Map* map, Value key);

  /// Keys and values by turns. A removed entry's key is unset.
  static std::span<Value> entries(Map* map) {
    return map->used == 0 ? std::span<Value>{}
                          : std::span(map->entries.as<Array>()->items(), std::size_t{2} * map->used);
  }

 private:
  struct Bucket {
    std::uint32_t hash;
    std::uint32_t entry;  ///< From 1; 0 if the bucket is free.
  };

  static std::span<Bucket> buckets(Map* map);
  std::uint32_t hash(Value key);
  /// The key's bucket, or the free one where it belongs.
  Bucket& probe(Map* map, Value key, std::uint32_t keyHash);
  void rebuild(Map* map);

  Heap& heap_;
  Strings& strings_;
  std::uint32_t nansSeen_ = 0;
};

}  // namespace paralox
