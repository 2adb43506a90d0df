#pragma once

#include <cmath>
#include <span>

#include "paralox/core/runtime/strings.hpp"
#include "paralox/core/support/scramble.hpp"

namespace paralox {

/// The operations on maps, whose keys match by `==` and keep the order in which they came.
class Maps {
 public:
  Maps(Heap& heap, Strings& strings) : heap_(heap), strings_(strings) {}

  /// A new list of them, oldest first.
  List* keys(Map* map);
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

  struct Bucket {
    std::uint32_t hash;
    std::uint32_t entry;  ///< From 1; 0 if the bucket is free.
  };

  /// The hash of a number or of a string that has been hashed before; else 0.
  static std::uint32_t knownHash(Value key) {
    if (key.isCell()) return key.as()->kind == Kind::String ? key.as<String>()->hash : 0;
    return std::isnan(key.number()) ? 0 : scramble(Value(key.number() + 0.0).bits());  // The sum is never -0.
  }
  static Value* entryAt(Map* map, std::uint32_t number) {
    return map->entries.as<Array>()->items() + std::size_t{2} * (number - 1);
  }
  /// The bucket of the key that passes the test, or the free one where it belongs.
  template <class Test>
  [[gnu::always_inline]] static Bucket& probe(Map* map, std::uint32_t hash, Test isKey) {
    for (std::size_t at = hash;; ++at) {
      Bucket& bucket = buckets(map)[at & map->mask];
      if (bucket.entry == 0 || (bucket.hash == hash && isKey(*entryAt(map, bucket.entry)))) return bucket;
    }
  }

 private:
  static Bucket* buckets(Map* map) { return reinterpret_cast<Bucket*>(map->index.as()->body()); }
  std::uint32_t hash(Value key);
  Bucket& find(Map* map, Value key, std::uint32_t keyHash);
  void rebuild(Map* map);

  Heap& heap_;
  Strings& strings_;
  std::uint32_t nansSeen_ = 0;
};

}  // namespace paralox
