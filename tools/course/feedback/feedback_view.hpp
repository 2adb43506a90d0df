#pragma once

#include <string>

#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/lab/render/screen.hpp"

namespace paralox::course {

/// The probes, the checks and the summary. Only the first few checks that fail show their remarks.
std::string renderFeedback(const Feedback& feedback, const lab::Screen& screen);

/// A line that starts with `ok` or `FAIL`.
std::string renderStatus(bool passed, std::string_view text, const lab::Screen& screen);

/// "2", "0.5", "1.33".
std::string scoreText(double score);

}  // namespace paralox::course
