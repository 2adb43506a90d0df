#pragma once

#include <cstddef>
#include <vector>

#include "paralox/tools/course/check/prediction.hpp"
#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// Adds remarks on a prediction that is wrong after `right` lines: the nearest variant under which it would
/// be right, if there is one, and the trace of what leads up to the mistake.
void explainMistake(const Exercise& exercise, const Variant& asked, const Prediction& prediction,
                    std::size_t right, std::vector<Remark>& remarks);

}  // namespace paralox::course
