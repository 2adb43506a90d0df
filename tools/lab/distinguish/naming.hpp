#pragma once

#include <map>
#include <string>
#include <vector>

#include "paralox/tools/lab/generate/tree.hpp"

// A shrunken program has the names that happened to survive, such as classes B and D with no A or C. This
// renames them, so that the program reads as if a person wrote it.
namespace paralox::lab::synthesis {

using Renaming = std::map<std::string, std::string>;

void rename(Node& root, const Renaming& renaming);

/// The names in use that come from the same pool as this one, in the order in which they first appear.
std::vector<std::string> namesLike(const std::string& name, const Node& root);

/// Closes the gaps that shrinking left in each pool, and names objects for their classes or roles.
void tidyNames(Node& program);

}  // namespace paralox::lab::synthesis
