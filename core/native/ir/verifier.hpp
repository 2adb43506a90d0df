#pragma once

#include "paralox/core/native/ir/ir.hpp"

namespace paralox::native {

/// Throws `InternalError`, naming the node and the rule, unless all of these hold:
///
/// - Each block can be reached, has its phis first and one end, and agrees with its neighbours on its edges.
/// - A phi has an input for each predecessor, and each of those ends in a plain jump, to put the moves
/// before.
/// - Each node has the operands, representations and exit that its operation calls for.
/// - Each value's definition dominates its uses, those of exits included, and no call comes in between.
/// - An exit describes every virtual cell that it mentions, and nothing else mentions one.
/// - No cycle goes round without taking a step or making a call, so that limits and interrupts are noticed.
///
/// A graph that breaks one would mostly still run, and give wrong results on some rare path.
void verify(const Graph& graph);

}  // namespace paralox::native
