#pragma once

#include "paralox/core/code/code.hpp"

// A loaded instruction holds the address of the interpreter's code for it, so that running it takes no
// look-up. Whoever makes or changes an instruction must therefore ask the interpreter for that address. This
// is the only part of the interpreter that the layers below it use.
namespace paralox {

/// Changes an instruction's form, and refits the handlers that run it.
void requicken(Insn& insn, Quick quick);
/// Picks the handler for an instruction, which may run the ones after it too.
void fitHandler(Insn& insn);

}  // namespace paralox
