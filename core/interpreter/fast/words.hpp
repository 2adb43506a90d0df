#pragma once

#include "paralox/core/interpreter/fast/calls.hpp"
#include "paralox/core/vm/words.hpp"

namespace paralox::fast {

/// A command whose word has a binding that still holds.
PARALOX_FAST_PATH(Perform) {
  List* block = at.fp[kBlockRegister].as<List>();
  const std::uint64_t start = at.fp[kPositionRegister].bits();
  if (start >= block->size) return at.jumpIf(true);
  const Value* items = block->items();
  const Value context = at.fp[kContextRegister];
  if (!isWord(items[start]) || at.machine.words == WordBinding::Late) return Then::Miss;
  const Word& word = *items[start].as<Word>();
  if (word.binding == nullptr || (at.machine.words == WordBinding::Definition && !word.context.is(context)))
    return Then::Miss;

  Value* window = at.window();
  window[kReceiverSlot] = context;
  const std::uint64_t end = start + 1 + word.binding->info.argumentCount;
  if (end > block->size || (end < block->size && !isWord(items[end]))) return Then::Miss;
  for (std::uint64_t i = start + 1; i < end; ++i) {
    if (isWord(items[i])) return Then::Miss;
    window[kReceiverSlot + i - start] = items[i];
  }
  Value& position = at.fp[kPositionRegister];
  const Then then = follow(at, window, word.binding->stubs.findQuickly(window, at.machine.switches));
  if (then == Then::Miss) return then;
  position = Value::fromBits(end);
  ++word.binding->lookUps.count;
  return then;
}

}  // namespace paralox::fast
