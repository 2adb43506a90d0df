#pragma once

#include "paralox/tools/api/stepper/walk.hpp"

namespace paralox::api {

/// One step in every column. `at` is its index, or the two columns whose parting it is.
Json stepJson(const Walk& walk, const Json& at);

}  // namespace paralox::api
