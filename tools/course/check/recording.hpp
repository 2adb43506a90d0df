#pragma once

#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// What each reference in Lox does on its exercise's visible tests and generated programs. A students' copy
/// has no such reference, and gives none.
Recordings recordReferences(const Pack& pack);

}  // namespace paralox::course
