#pragma once

#include <string>

#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// The manifest of a pack with no exercises yet.
std::string emptyManifest();

struct Scaffold {
  std::string manifestAddition;
  Files files;
};

/// A small exercise that passes verification, for its author to make over. The ids must be valid.
Scaffold scaffold(const Pack& pack, const std::string& unit, const std::string& id, ExerciseKind kind);

}  // namespace paralox::course
