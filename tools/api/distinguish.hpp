#pragma once

#include "paralox/tools/api/setup.hpp"

namespace paralox::api {

/// A program that tells two variants apart, or why none is given.
Json distinctionJson(const Json& request);

}  // namespace paralox::api
