#pragma once

#include "paralox/core/runtime/words.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox {

/// Binds every word in the block to the context.
void bindWords(Machine& machine, List* block, Value context);
/// In a frame of `perform`: starts the block's next command. False if there is none.
bool performNext(Machine& machine, Value* window);

}  // namespace paralox
