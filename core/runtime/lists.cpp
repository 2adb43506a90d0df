#include "paralox/core/runtime/lists.hpp"

#include <algorithm>

namespace paralox {

List* newList(Heap& heap, std::span<const Value> items) {
  auto* list = heap.allocate<List>(Kind::List);
  if (items.empty()) return list;
  list->storage = Value(newArray(heap, items.size()));
  list->size = items.size();
  std::copy(items.begin(), items.end(), list->items());
  return list;
}

void append(Heap& heap, List* list, Value item) {
  if (list->size == list->capacity()) {
    Array* larger = newArray(heap, std::max<std::size_t>(kFirstListCapacity, 2 * list->size));
    std::copy(list->view().begin(), list->view().end(), larger->items());
    heap.store(list, list->storage, Value(larger));
  }
  heap.store(list->storage.as(), list->items()[list->size++], item);
}

void insertAt(Heap& heap, List* list, std::size_t index, Value item) {
  append(heap, list, item);
  if (index + 1 == list->size) return;
  std::copy_backward(list->items() + index, list->items() + list->size - 1, list->items() + list->size);
  list->items()[index] = item;
  heap.rememberWhole(list->storage.as());
}

Value removeAt(Heap& heap, List* list, std::size_t index) {
  Value* items = list->items();
  const Value item = items[index];
  if (index != --list->size) {
    std::copy(items + index + 1, items + list->size + 1, items + index);
    heap.rememberWhole(list->storage.as());
  }
  items[list->size] = Value::nil();
  return item;
}

}  // namespace paralox
