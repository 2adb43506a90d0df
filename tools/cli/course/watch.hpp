#pragma once

#include "paralox/tools/cli/course/study.hpp"

namespace paralox::cli {

/// Checks an answer whenever it is saved, and obeys single keys, until the student quits.
void watch(Study& study, Console& console);

}  // namespace paralox::cli
