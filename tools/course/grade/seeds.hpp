#pragma once

#include <string_view>

#include "paralox/tools/course/grade/submission.hpp"

namespace paralox::course {

/// Whether a seed, or the name of a folder, is the name, ID or email address of one who handed this in. A
/// student can't know how a platform will spell their name, so capitals, accents, punctuation and the order
/// of the words don't count.
bool isNameOf(std::string_view name, const Submission& submission);

}  // namespace paralox::course
