#pragma once

#include <span>

#include "paralox/core/runtime/heap.hpp"

namespace paralox {

inline constexpr std::size_t kArrayHeaderWords = sizeof(Array) / sizeof(Value);

inline Array* newArray(Heap& heap, std::size_t capacity) {
  auto* array = heap.allocate<Array>(Kind::Array, kArrayHeaderWords + capacity);
  array->capacity = capacity;
  return array;
}

List* newList(Heap& heap, std::span<const Value> items = {});
void append(Heap& heap, List* list, Value item);
void insertAt(Heap& heap, List* list, std::size_t index, Value item);
Value removeAt(Heap& heap, List* list, std::size_t index);

/// A whole number below `end`. Any other number is the program's error.
std::size_t checkedIndex(double index, std::size_t end);

}  // namespace paralox
