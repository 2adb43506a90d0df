#pragma once

#include "paralox/tools/course/feedback/feedback.hpp"

namespace paralox::course {

/// Cuts short what an answer can make as long as it likes: its errors and its output. A class's feedback is
/// all held in memory, and goes into reports.
void abridge(Feedback& feedback);

}  // namespace paralox::course
