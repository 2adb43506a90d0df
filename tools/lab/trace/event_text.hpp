#pragma once

#include <string>

#include "paralox/core/observe/event.hpp"

// Events in plain words. These hold the program's own text, so a terminal gets them through `visible`.
namespace paralox::lab {

/// What was attempted, with values for operands: `call Bell#2.ring(3)`, `read Bell#2.pitch`, `assign n`.
std::string describeOperation(const Event& event);

/// What came of it, as a clause in the past tense: `ran ring (line 5) with this = Bell#2`, `gave 440`.
std::string describeOutcome(const Event& event);

}  // namespace paralox::lab
