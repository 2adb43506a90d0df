#pragma once

#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/lab/render/json.hpp"

namespace paralox::course {

lab::Json jsonOf(const Feedback& feedback);

}  // namespace paralox::course
