#pragma once

#include <span>

#include "paralox/core/heap/heap.hpp"
#include "paralox/core/host/errors.hpp"

// A list is a small cell that points to an array with room to spare. Growing replaces the array, so the list
// itself keeps its identity.
namespace paralox {

inline constexpr std::size_t kArrayHeaderWords = sizeof(Array) / sizeof(Value);

inline constexpr std::size_t kFirstListCapacity = 4;

inline constexpr std::size_t kLongestList = std::size_t{1} << 30U;

[[noreturn]] inline void refuseLongList() { throw RuntimeError("A list can't be longer than 2^30 items."); }

inline Array* newArray(Heap& heap, std::size_t capacity) {
  // Machine code keeps sizes and indexes in 32 bits.
  if (capacity > INT32_MAX) refuseLongList();
  // Where addresses have 32 bits, the size in bytes could wrap round.
  if (capacity > SIZE_MAX / sizeof(Value) / 2) throw std::bad_alloc();
  auto* array = heap.allocate<Array>(Kind::Array, kArrayHeaderWords + capacity);
  array->capacity = capacity;
  return array;
}

List* newList(Heap& heap, std::span<const Value> items = {});
void append(Heap& heap, List* list, Value item);
void insertAt(Heap& heap, List* list, std::size_t index, Value item);
Value removeAt(Heap& heap, List* list, std::size_t index);

/// A whole number below `end`. Any other number is the program's error.
inline std::size_t checkedIndex(double index, std::size_t end) {
  const bool inRange = index >= 0 && index < static_cast<double>(static_cast<std::int64_t>(end));
  const auto whole = static_cast<std::int64_t>(inRange ? index : 0);
  if (!inRange || static_cast<double>(whole) != index) throw RuntimeError("Index out of range.");
  return static_cast<std::size_t>(whole);
}

}  // namespace paralox
