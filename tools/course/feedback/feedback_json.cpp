#include "paralox/tools/course/feedback/feedback_json.hpp"

namespace paralox::course {

std::string renderFeedbackJson(const Feedback& feedback) { return lab::jsonText(lab::toJson(feedback)); }

}  // namespace paralox::course
