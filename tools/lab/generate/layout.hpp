#pragma once

#include <string>
#include <vector>

#include "paralox/tools/lab/generate/tree.hpp"

// Prints a generated program as source. It notes which statement is on each line, so that the search can
// take out the one that an error names.
namespace paralox::lab::synthesis {

struct Listing {
  std::string source;
  std::vector<const Node*> statements;  ///< For each line, the statement or member that it starts or ends.
};

/// One statement a line. Only a body of one simple statement shares the line of its heading.
Listing layOut(const Node& program);

}  // namespace paralox::lab::synthesis
