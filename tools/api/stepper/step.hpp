#pragma once

#include "paralox/tools/api/page/step.hpp"
#include "paralox/tools/api/stepper/walk.hpp"

namespace paralox::api {

/// One step in every column. `at` is its index, or the two columns whose parting it is.
page::Step stepOf(const Walk& walk, const std::variant<std::uint64_t, page::Pair>& at);

}  // namespace paralox::api
