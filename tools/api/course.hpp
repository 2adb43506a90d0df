#pragma once

#include "paralox/tools/api/setup.hpp"

// Each request brings the files of the pack.

namespace paralox::api {

/// The files that a site is to hold. The site's build asks this, in Node.js.
Json editionJson(const Json& request);

/// The units, with all that a student may see of each exercise.
Json courseJson(const Json& request);

/// The feedback on one answer.
Json checkJson(const Json& request);

}  // namespace paralox::api
