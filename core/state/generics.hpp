#pragma once

#include "paralox/core/code/globals.hpp"

// A generic function is a cell whose slots are its methods, so its shape says all about them. The core
// only keeps the list: which method a call runs is for the model to say.
namespace paralox {

class ProgramState;

Value topLevelGeneric(ProgramState& state, Global& global);
/// `outer` is the generic of an enclosing local scope, or nil.
Value newLocalGeneric(ProgramState& state, Name& name, Value outer);
Value enclosingGeneric(ProgramState& state, Value local);
void addMethod(ProgramState& state, Value generic, Value method);
/// A class body has a method of this name, which now means the generic unless a variable has it.
void publish(ProgramState& state, const Name& name);

}  // namespace paralox
