#pragma once

#include "paralox/tools/lab/distinguish/oracle.hpp"
#include "paralox/tools/lab/generate/tree.hpp"

// The measure that the shrinker minimises. Length alone would favour programs that are short but hard to
// read, so constructs that puzzle a reader count extra.
namespace paralox::lab::synthesis {

/// How much a program asks of its reader: chiefly its length, and more for what is short but obscure.
int complexityOf(const Node& program);

/// The same for what it prints.
int complexityOf(const RunPair& pair);

}  // namespace paralox::lab::synthesis
