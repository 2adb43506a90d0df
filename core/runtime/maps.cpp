#include "paralox/core/runtime/maps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/runtime/scramble.hpp"

namespace paralox {
namespace {

Value* entryAt(Map* map, std::uint32_t number) {
  return map->entries.as<Array>()->items() + std::size_t{2} * (number - 1);
}

}  // namespace

// There are as many buckets as words of entries, so at most half are taken.
std::span<Maps::Bucket> Maps::buckets(Map* map) {
  return {reinterpret_cast<Bucket*>(map->index.as()->body()),
          static_cast<std::size_t>(map->entries.as<Array>()->capacity)};
}

inline std::uint32_t Maps::hash(Value key) {
  if (key.isCell()) {
    if (key.as()->kind == Kind::String && key.as<String>()->hash != 0) return key.as<String>()->hash;
    if (isText(key)) return strings_.hash(key);
    return key.as()->kind == Kind::Word ? scramble(Value::raw(key.as<Word>()->name).bits())
                                        : heap_.identityHash(key.as());
  }
  if (!key.isNumber()) return scramble(key.bits());
  // NaN equals nothing, so each is a new key, and they must not pile up. Adding 0 turns -0 into 0.
  return scramble(std::isnan(key.number()) ? ++nansSeen_ : Value(key.number() + 0.0).bits());
}

inline Maps::Bucket& Maps::probe(Map* map, Value key, std::uint32_t keyHash) {
  const std::span<Bucket> table = buckets(map);
  for (std::size_t at = keyHash;; ++at) {
    Bucket& bucket = table[at & (table.size() - 1)];
    if (bucket.entry == 0) return bucket;
    if (bucket.hash == keyHash && strings_.equal(key, *entryAt(map, bucket.entry))) return bucket;
  }
}

Value Maps::get(Map* map, Value key) {
  if (map->size == 0) return Value::unset();
  const Bucket& bucket = probe(map, key, hash(key));
  return bucket.entry != 0 ? entryAt(map, bucket.entry)[1] : Value::unset();
}

void Maps::set(Map* map, Value key, Value value) {
  if (map->used == 0) rebuild(map);
  const std::uint32_t keyHash = hash(key);
  Bucket* bucket = &probe(map, key, keyHash);
  if (bucket->entry == 0) {
    if (std::size_t{2} * map->used == buckets(map).size()) {
      rebuild(map);
      bucket = &probe(map, key, keyHash);
    }
    *bucket = {keyHash, ++map->used};
    ++map->size;
    heap_.store(map->entries.as(), *entryAt(map, bucket->entry), key);
  }
  heap_.store(map->entries.as(), entryAt(map, bucket->entry)[1], value);
}

Value Maps::remove(Map* map, Value key) {
  if (map->size == 0) return Value::nil();
  const std::span<Bucket> table = buckets(map);
  const std::size_t mask = table.size() - 1;
  Bucket& bucket = probe(map, key, hash(key));
  if (bucket.entry == 0) return Value::nil();
  Value* entry = entryAt(map, bucket.entry);
  // Later buckets move up into the hole, or a key that comes and goes would leave an ever longer trail.
  auto hole = static_cast<std::size_t>(&bucket - table.data());
  for (std::size_t at = (hole + 1) & mask; table[at].entry != 0; at = (at + 1) & mask) {
    if (((at - table[at].hash) & mask) >= ((at - hole) & mask)) table[std::exchange(hole, at)] = table[at];
  }
  table[hole] = {};
  --map->size;
  entry[0] = Value::unset();
  return std::exchange(entry[1], Value::nil());
}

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
  for (const Bucket bucket : old.empty() ? std::span<Bucket>{} : buckets(map)) {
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
}

}  // namespace paralox
