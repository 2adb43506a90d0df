#pragma once

#include "paralox/core/vm/machine.hpp"

// A function that a model gives for a call takes its arguments as a list, and passes them on with `apply`:
//
//     fun (arguments) { apply(before, arguments); return apply(method, arguments); }
//
// Run as it stands, that would make a list and look into it at each call. But the site knows how many
// arguments there are, and the plan knows what `before` and `method` are. So the specializer runs the
// function ahead of time, as far as that goes, and writes down what is left to do:
//
//     fun (a, b) { before(a, b); return method(a, b); }
//
// This is partial evaluation, and what is left is called the residual code. It is ordinary bytecode, so the
// interpreter and the compiler to machine code need know nothing of it.
namespace paralox {

/// Nothing if the function is too large, or must hand out a closure of the hook's that differs between calls.
std::optional<Specialized> specialize(Machine& machine, const Specialization& request);

}  // namespace paralox
