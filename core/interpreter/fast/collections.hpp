#pragma once

#include "paralox/core/interpreter/fast/operators.hpp"
#include "paralox/core/runtime/lists.hpp"

// Fast paths for lists, maps and strings, and for the built-ins that are so small that a call would cost more
// than their work.
namespace paralox::fast {

PARALOX_INLINE bool isItem(Value subject, Value index, List*& list, std::uint64_t& position) {
  return __builtin_expect(
      isKind(subject, Kind::List, list) && toWhole(index, position) && position < list->size, 1);
}

/// Null if the nursery is full.
PARALOX_INLINE List* tryNewList(Heap& heap, const Value* items, std::size_t size) {
  const std::size_t capacity = size > 0 ? size : kFirstListCapacity;
  auto* storage = heap.tryAllocate<Array>(baseShape(Kind::Array), Kind::Array, kArrayHeaderWords + capacity);
  auto* list = heap.tryAllocate<List>(baseShape(Kind::List), Kind::List, sizeof(List) / sizeof(Value));
  if (storage == nullptr || list == nullptr) [[unlikely]]
    return nullptr;
  storage->capacity = capacity;
  for (std::size_t i = 0; i < size; ++i) storage->items()[i] = items[i];
  list->size = size;
  list->storage = Value(storage);
  return list;
}

PARALOX_FAST_PATH(NewList) {
  List* list = tryNewList(at.machine.heap, at.window(), at.pc->c);
  return list != nullptr ? at.give(Value(list)) : Then::Miss;
}

PARALOX_FAST_PATH(GetIndex) {
  List* list = nullptr;
  std::uint64_t position = 0;
  return isItem(at.b(), at.c(), list, position) ? at.give(list->items()[position]) : Then::Miss;
}

PARALOX_FAST_PATH(Items) {
  return kindOf(at.b()) == Kind::List || isText(at.b()) ? at.give(at.b()) : Then::Miss;
}

PARALOX_FAST_PATH(IfMore) {
  Cell* items = at.b().as();
  const std::uint64_t size =
      items->kind == Kind::List ? static_cast<List*>(items)->size : static_cast<Text*>(items)->points;
  return at.jumpIf(at.numberA() < static_cast<double>(static_cast<std::int64_t>(size)));
}

PARALOX_FAST_PATH(SetIndex) {
  List* list = nullptr;
  std::uint64_t position = 0;
  if (!isItem(at.b(), at.c(), list, position)) return Then::Miss;
  return at.store(list->storage.as(), list->items()[position], at.a());
}

/// Finds where a map keeps a key's value, or null if it has no such key. False if that takes more work.
/// `kThorough` also matches a string that is equal but not the same.
template <bool kThorough>
PARALOX_INLINE bool findInMap(Value subject, Value key, Value*& slot) {
  Map* map = nullptr;
  if (!isKind(subject, Kind::Map, map) || map->size == 0) [[unlikely]]
    return false;
  if (!key.isCell()) {
    // Keys that were added as a run of whole numbers need no hashing.
    Value* entries = Maps::entryAt(map, 1);
    std::uint64_t guess = 0;
    if (toWhole(Value(key.number() - entries->number()), guess) && guess < map->used &&
        entries[2 * guess].is(key)) {
      slot = entries + 2 * guess + 1;
      return true;
    }
  }
  const std::uint32_t hash = Maps::knownHash(key);
  if (hash == 0) [[unlikely]]
    return false;
  const Maps::Bucket& bucket = Maps::probe(map, hash, [](Value /*other*/) { return true; });
  slot = nullptr;
  if (bucket.entry == 0) return true;
  Value* entry = Maps::entryAt(map, bucket.entry);
  slot = entry + 1;
  return __builtin_expect(entry->is(key), 1) || (kThorough && equal(key, *entry) == Verdict::Yes);
}

template <bool kThorough>
PARALOX_INLINE Then getMapItem(Cursor& at) {
  Value* slot = nullptr;
  return findInMap<kThorough>(at.b(), at.c(), slot) ? at.give(slot != nullptr ? *slot : Value::nil())
                                                    : Then::Miss;
}

template <bool kThorough>
PARALOX_INLINE Then setMapItem(Cursor& at) {
  Value* slot = nullptr;
  if (!findInMap<kThorough>(at.b(), at.c(), slot) || slot == nullptr) return Then::Miss;
  return at.store(at.b().as<Map>()->entries.as(), *slot, at.a());
}

PARALOX_FAST_PATH(GetMapItem) { return getMapItem<false>(at); }
PARALOX_FAST_PATH(SetMapItem) { return setMapItem<false>(at); }

PARALOX_FAST_PATH(GetCharacter) {
  String* string = isText(at.b()) ? Strings::flatAlready(at.b()) : nullptr;
  std::uint64_t position = 0;
  if (string == nullptr || !string->isAscii() || !toWhole(at.c(), position) || position >= string->bytes)
      [[unlikely]]
    return Then::Miss;
  const Value character = at.machine.strings.knownCharacter(string->data()[position]);
  return character.isCell() ? at.give(character) : Then::Miss;
}

// For an instruction that has met a map or a string, and now meets whatever else.
PARALOX_INLINE Then getAnyItem(Cursor& at) {
  if (kindOf(at.b()) == Kind::Map) return getMapItem<true>(at);
  return kindOf(at.b()) == Kind::List ? execute<Quick::GetIndex>(at) : execute<Quick::GetCharacter>(at);
}

PARALOX_INLINE Then setAnyItem(Cursor& at) {
  return kindOf(at.b()) == Kind::Map ? setMapItem<true>(at) : execute<Quick::SetIndex>(at);
}

PARALOX_INLINE Then giveCount(Cursor& at, std::uint64_t count) {
  return at.give(Value(static_cast<double>(static_cast<std::int64_t>(count))));
}

PARALOX_INLINE Then listLength(Cursor& at, Value subject) {
  List* list = nullptr;
  return isKind(subject, Kind::List, list) ? giveCount(at, list->size) : Then::Miss;
}

PARALOX_INLINE Then push(Cursor& at, Value subject, Value item) {
  List* list = nullptr;
  if (!isKind(subject, Kind::List, list) || list->size == list->capacity()) [[unlikely]]
    return Then::Miss;
  if (at.store(list->storage.as(), list->items()[list->size], item) == Then::Miss) return Then::Miss;
  ++list->size;
  return at.give(Value::nil());
}

/// The built-in that the instruction was quickened for is still the one that it calls.
PARALOX_INLINE bool sameCallee(Cursor& at) {
  Cell* callee = nullptr;
  return at.matches(at.c(), callee);
}

PARALOX_INLINE Value argument(Cursor& at, int index = 0) { return at.window()[kFirstArgument + index]; }

PARALOX_FAST_PATH(SendListLen) { return listLength(at, at.c()); }
PARALOX_FAST_PATH(SendPush) { return push(at, at.c(), argument(at)); }
PARALOX_FAST_PATH(CallListLen) { return sameCallee(at) ? listLength(at, argument(at)) : Then::Miss; }
PARALOX_FAST_PATH(CallPush) { return sameCallee(at) ? push(at, argument(at), argument(at, 1)) : Then::Miss; }
PARALOX_FAST_PATH(CallAbs) {
  return sameCallee(at) ? giveNumber(at, std::abs(argument(at).number())) : Then::Miss;
}
PARALOX_FAST_PATH(CallSqrt) {
  return sameCallee(at) ? giveNumber(at, std::sqrt(argument(at).number())) : Then::Miss;
}

PARALOX_FAST_PATH(CallPop) {
  List* list = nullptr;
  if (!sameCallee(at) || !isKind(argument(at), Kind::List, list) || list->size == 0) [[unlikely]]
    return Then::Miss;
  return at.give(std::exchange(list->items()[--list->size], Value::nil()));
}

PARALOX_FAST_PATH(CallOrd) {
  String* string = nullptr;
  if (!sameCallee(at) || !isKind(argument(at), Kind::String, string) || string->bytes != 1) [[unlikely]]
    return Then::Miss;
  return giveCount(at, static_cast<unsigned char>(*string->data()));
}

PARALOX_FAST_PATH(CallTextLen) {
  return sameCallee(at) && isText(argument(at)) ? giveCount(at, argument(at).as<Text>()->points) : Then::Miss;
}

/// Opposite numbers are left to the built-in, which knows what to do with the two zeros.
PARALOX_INLINE Then giveExtreme(Cursor& at, Verdict firstIfLess) {
  const Value first = argument(at);
  const Value second = argument(at, 1);
  const Verdict isLess = less(first.number(), second.number());
  if (!sameCallee(at) || isLess == Verdict::Unknown || (first.bits() ^ second.bits()) == kSignBit)
      [[unlikely]]
    return Then::Miss;
  return at.give(isLess == firstIfLess ? first : second);
}

PARALOX_FAST_PATH(CallMin) { return giveExtreme(at, Verdict::Yes); }
PARALOX_FAST_PATH(CallMax) { return giveExtreme(at, Verdict::No); }

PARALOX_FAST_PATH(CallFloor) {
  if (!sameCallee(at) || !isSmallPositive(argument(at))) [[unlikely]]
    return Then::Miss;
  return at.give(Value(static_cast<double>(static_cast<std::int64_t>(argument(at).number()))));
}

}  // namespace paralox::fast
