#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace paralox::lab {

struct KnownNames {
  std::vector<std::string> globals;
  std::vector<std::string> members;
};

struct Completion {
  std::vector<std::string> candidates;  ///< Whole names, sorted.
  std::string addition;                 ///< What all of them go on with.
};

/// Ways to finish the name at the end of `typed`: members after a dot, and globals and keywords elsewhere.
Completion complete(std::string_view typed, const KnownNames& known);

}  // namespace paralox::lab
