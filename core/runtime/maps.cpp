// A map has two parts, as a Python dict does. Its entries lie in an array in the order in which they came,
// which is the order that a program sees. A hash table beside it holds only their numbers.

#include "paralox/core/runtime/maps.hpp"

#include <algorithm>
#include <bit>

#include "paralox/core/runtime/lists.hpp"

namespace paralox {

inline std::uint32_t Maps::hash(Value key) {
  if (const std::uint32_t known = knownHash(key)) return known;
  if (isText(key)) return strings_.hash(key);
  if (key.isCell()) {
    return key.as()->kind == Kind::Word ? scramble(Value::raw(key.as<Word>()->name).bits())
                                        : heap_.identityHash(key.as());
  }
  if (!key.isNumber()) return scramble(key.bits());
  // NaN equals nothing, so each is a new key, and they must not pile up.
  return std::isnan(key.number()) ? scramble(++nansSeen_) : 0;
}

inline Maps::Bucket& Maps::find(Map* map, Value key, std::uint32_t keyHash) {
  return probe(map, keyHash, [&](Value other) { return strings_.equal(key, other); });
}

Value Maps::get(Map* map, Value key) {
  if (map->size == 0) return Value::unset();
  const Bucket& bucket = find(map, key, hash(key));
  return bucket.entry != 0 ? entryAt(map, bucket.entry)[1] : Value::unset();
}

void Maps::set(Map* map, Value key, Value value) {
  if (map->used == 0) rebuild(map);
  const std::uint32_t keyHash = hash(key);
  Bucket* bucket = &find(map, key, keyHash);
  if (bucket->entry == 0) {
    if (std::size_t{2} * map->used == map->entries.as<Array>()->capacity) {
      rebuild(map);
      bucket = &find(map, key, keyHash);
    }
    *bucket = {keyHash, ++map->used};
    ++map->size;
    heap_.store(map->entries.as(), *entryAt(map, bucket->entry), key);
  }
  heap_.store(map->entries.as(), entryAt(map, bucket->entry)[1], value);
}

Value Maps::remove(Map* map, Value key) {
  if (map->size == 0) return Value::nil();
  Bucket* table = buckets(map);
  const std::size_t mask = map->mask;
  Bucket& bucket = find(map, key, hash(key));
  if (bucket.entry == 0) return Value::nil();
  Value* entry = entryAt(map, bucket.entry);
  // Later buckets move up into the hole, or a key that comes and goes would leave an ever longer trail.
  auto hole = static_cast<std::size_t>(&bucket - table);
  for (std::size_t at = (hole + 1) & mask; table[at].entry != 0; at = (at + 1) & mask) {
    if (((at - table[at].hash) & mask) >= ((at - hole) & mask)) table[std::exchange(hole, at)] = table[at];
  }
  table[hole] = {};
  --map->size;
  entry[0] = Value::unset();
  return std::exchange(entry[1], Value::nil());
}

// There are two buckets for each entry, as there are two words.
void Maps::rebuild(Map* map) {
  constexpr std::size_t kFewestEntries = 4;
  const std::size_t words =
      2 * std::bit_ceil(std::max<std::size_t>(kFewestEntries, map->size + map->size / 2 + 1));
  Array* kept = newArray(heap_, words);
  auto* index = heap_.allocate<Cell>(Kind::Bytes, 1 + words);

  // The old entries are done with once copied, so each one's key can give way to its new number.
  const std::span<Value> old = entries(map);
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < old.size(); i += 2) {
    if (old[i].isUnset()) continue;
    std::copy_n(&old[i], 2, kept->items() + std::size_t{2} * count);
    old[i] = Value::fromBits(++count);
  }
  auto* table = reinterpret_cast<Bucket*>(index->body());
  for (const Bucket bucket : old.empty() ? std::span<Bucket>{} : std::span(buckets(map), map->mask + 1)) {
    if (bucket.entry == 0) continue;
    std::size_t at = bucket.hash & (words - 1);
    while (table[at].entry != 0) at = (at + 1) & (words - 1);
    const bool renumbered = count != map->used;
    table[at] = {bucket.hash,
                 renumbered ? static_cast<std::uint32_t>(entryAt(map, bucket.entry)->bits()) : bucket.entry};
  }
  heap_.store(map, map->entries, Value(kept));
  heap_.store(map, map->index, Value(index));
  map->used = count;
  map->mask = words - 1;
}

List* Maps::keys(Map* map) {
  const std::span<Value> all = entries(map);
  List* result = newList(heap_);
  for (std::size_t i = 0; i < all.size(); i += 2) {
    if (!all[i].isUnset()) append(heap_, result, all[i]);
  }
  return result;
}

}  // namespace paralox
