#pragma once

#include "paralox/core/vm/globals.hpp"

// A generic function is a cell whose slots are its methods, so its shape says all about them. The core
// only keeps the list: which method a call runs is for the model to say.
namespace paralox {

struct Machine;

Value topLevelGeneric(Machine& machine, Global& global);
/// `outer` is the generic of an enclosing local scope, or nil.
Value newLocalGeneric(Machine& machine, Name& name, Value outer);
Value enclosingGeneric(Machine& machine, Value local);
void addMethod(Machine& machine, Value generic, Value method);
/// A class body has a method of this name, which now means the generic unless a variable has it.
void publish(Machine& machine, const Name& name);

}  // namespace paralox
