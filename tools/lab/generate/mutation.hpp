#pragma once

#include "paralox/tools/lab/generate/swarm.hpp"
#include "paralox/tools/lab/generate/tree.hpp"

namespace paralox::lab::synthesis {

/// Changes a generated program in a way that the generator avoids, because under the built-in models it
/// mostly makes an error. A user's model may give it a meaning, or give one to some `names`.
void mutate(Node& program, const std::vector<std::string>& names, Random& random);

}  // namespace paralox::lab::synthesis
