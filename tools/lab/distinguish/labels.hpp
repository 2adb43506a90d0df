#pragma once

#include "paralox/tools/lab/generate/tree.hpp"

namespace paralox::lab::synthesis {

/// Makes each string say where it stands, such as "from A" or "inner x", so that the output explains itself.
/// No two get the same text.
void labelStrings(Node& program);

}  // namespace paralox::lab::synthesis
