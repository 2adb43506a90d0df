#pragma once

#include <string_view>

#include "paralox/tools/course/grade/submission.hpp"

namespace paralox::course {

/// Whether a seed is the student's name, ID or email address. A student can't know how a platform will spell
/// their name, so capitals, accents, punctuation and whether the family name comes first don't count.
bool isSeedOf(std::string_view seed, const Student& student);

}  // namespace paralox::course
