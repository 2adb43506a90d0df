#pragma once

#include "paralox/core/vm/machine.hpp"

namespace paralox {

/// Runs the instruction at the machine's position, in any case that its fast path turned down, and moves on.
void runSlowly(Machine& machine);

/// Copies a new closure's captures from the frame that makes it.
inline void fillCaptures(Closure* closure, const Value* frame) {
  Value* capture = closure->captures();
  for (const CaptureSource source : closure->code->captures) {
    *capture++ = source.isCapture ? frame[kClosureRegister].as<Closure>()->captures()[source.index]
                                  : frame[source.index];
  }
}

}  // namespace paralox
