#pragma once

#include <string>
#include <vector>

#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

struct Flaw {
  Mistake mistake;
  std::string evidence = {};  ///< Whole lines, safe for a terminal.
};

/// Checks that the starter fails, that the solution passes, and that the mysteries can be told apart.
std::vector<Flaw> verify(const Exercise& exercise);

}  // namespace paralox::course
