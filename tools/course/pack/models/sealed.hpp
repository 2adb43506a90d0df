#pragma once

#include <string>
#include <string_view>

#include "paralox/tools/course/pack/pack.hpp"

// A student's own check needs the pack's secret models, and the students' copy should not show them. A
// mystery must run whatever the student writes, so its source goes along, out of sight and without its
// comments. A reference's source would be the answer, so it stays behind, and only a recording of it goes.
namespace paralox::course {

struct Sealed {
  Files sources;  ///< Of mysteries, and of what they import or stack on.
  Recordings recordings;
};

std::string sealedText(const Sealed& sealed);

/// Nothing if the text is damaged.
std::optional<Sealed> readSealed(std::string_view text);

}  // namespace paralox::course
