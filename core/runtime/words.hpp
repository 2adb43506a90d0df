#pragma once

#include "paralox/core/heap/heap.hpp"

namespace paralox {

inline bool isWord(Value value) { return value.isCell() && value.as()->kind == Kind::Word; }

/// A word that `bind` has not yet given a context.
inline Value newWord(Heap& heap, Name& name) {
  auto* word = heap.allocate<Word>(Kind::Word);
  word->name = &name;
  word->context = Value::unset();
  return Value(word);
}

}  // namespace paralox
