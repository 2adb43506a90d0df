#pragma once

#include "paralox/core/runtime/words.hpp"
#include "paralox/core/vm/machine.hpp"

// Words and blocks. A block is a list in which each word, with the values after it, is a command. `perform`
// sends those to a context, one by one, as if they were method calls.
namespace paralox {

/// Binds every word in the block to the context.
void bindWords(Machine& machine, List* block, Value context);
/// In a frame of `perform`: starts the block's next command. False if there is none.
bool performNext(Machine& machine, Value* window);

}  // namespace paralox
