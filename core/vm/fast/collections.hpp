#pragma once

#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/vm/fast/operators.hpp"

namespace paralox::fast {

PARALOX_INLINE bool isItem(Value subject, Value index, List*& list, std::uint64_t& position) {
  return __builtin_expect(
      isKind(subject, Kind::List, list) && toWhole(index, position) && position < list->size, 1);
}

PARALOX_FAST_PATH(GetIndex) {
  List* list = nullptr;
  std::uint64_t position = 0;
  return isItem(at.b(), at.c(), list, position) ? at.give(list->items()[position]) : Then::Miss;
}

PARALOX_FAST_PATH(SetIndex) {
  List* list = nullptr;
  std::uint64_t position = 0;
  if (!isItem(at.b(), at.c(), list, position)) return Then::Miss;
  return at.store(list->storage.as(), list->items()[position], at.a());
}

/// Where the map keeps the key's value: null if it has no such key, and nothing if that takes more work.
PARALOX_INLINE std::optional<Value*> findInMap(Map* map, Value key) {
  const std::uint32_t hash = Maps::knownHash(key);
  if (hash == 0 || map->size == 0) [[unlikely]]
    return std::nullopt;
  bool certain = true;
  const Maps::Bucket& bucket = Maps::probe(map, hash, [&](Value other) {
    const Verdict same = other.is(key) ? Verdict::Yes : equal(key, other);
    certain = same != Verdict::Unknown;
    return same != Verdict::No;
  });
  if (!certain) [[unlikely]]
    return std::nullopt;
  return bucket.entry != 0 ? Maps::entryAt(map, bucket.entry) + 1 : nullptr;
}

/// `GetIndex` on a map or an ASCII string.
PARALOX_INLINE Then getOtherIndex(Cursor& at) {
  Cell* subject = nullptr;
  if (!at.b().toCell(subject)) return Then::Miss;
  if (subject->kind == Kind::Map) {
    const std::optional<Value*> found = findInMap(static_cast<Map*>(subject), at.c());
    return found ? at.give(*found != nullptr ? **found : Value::nil()) : Then::Miss;
  }
  String* string = isText(at.b()) ? Strings::flatAlready(at.b()) : nullptr;
  std::uint64_t position = 0;
  if (string == nullptr || !string->isAscii() || !toWhole(at.c(), position) || position >= string->bytes)
    return Then::Miss;
  const Value character = at.machine.strings.knownCharacter(string->data()[position]);
  return character.isCell() ? at.give(character) : Then::Miss;
}

/// `SetIndex` on a key that a map has.
PARALOX_INLINE Then setOtherIndex(Cursor& at) {
  Map* map = nullptr;
  Value* slot = isKind(at.b(), Kind::Map, map) ? findInMap(map, at.c()).value_or(nullptr) : nullptr;
  return slot != nullptr ? at.store(map->entries.as(), *slot, at.a()) : Then::Miss;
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

PARALOX_FAST_PATH(CallTextLen) {
  return sameCallee(at) && isText(argument(at)) ? giveCount(at, argument(at).as<Text>()->points) : Then::Miss;
}

PARALOX_FAST_PATH(CallFloor) {
  if (!sameCallee(at) || !isSmallPositive(argument(at))) [[unlikely]]
    return Then::Miss;
  return at.give(Value(static_cast<double>(static_cast<std::int64_t>(argument(at).number()))));
}

}  // namespace paralox::fast
