#pragma once

#include "paralox/tools/lab/distinguish/trial.hpp"
#include "paralox/tools/lab/generate/tree.hpp"

namespace paralox::lab::synthesis {

/// How much a program asks of its reader: chiefly its length, and more for what is short but obscure.
int burdenOf(const Node& program);

/// The same for what it prints.
int burdenOf(const Trial& trial);

}  // namespace paralox::lab::synthesis
