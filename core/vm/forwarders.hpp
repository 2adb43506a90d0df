#pragma once

#include "paralox/core/vm/machine.hpp"

// A model that wraps a read, a write or a call must be able to go on with it afterwards. To write
// `object.name = value` in the model's own code would not do, as the answer may depend on where the question
// is written: whether in the class of a private field, on `this`, or after `super`. So the engine writes a
// "forwarder": a hidden function with one look-up, which the model takes for the original one.
namespace paralox {

/// Its parameters are the site's receiver, if it has one, and its arguments. It captures what else the site
/// has in its window, in this order: the callee or the local generic function, the home, and the declared
/// types. It is written once for each site and library.
const Code& forwarderFor(Machine& machine, const QuerySite& site);

/// A function of the operands, which does what the operator does in a program.
Value functionFor(Machine& machine, Operator op);

}  // namespace paralox
