#pragma once

#include "paralox/tools/api/setup.hpp"

namespace paralox::api {

/// The spec of the variant with one rule changed. It keeps the model or preset that the user started from.
std::string specWith(const Catalog& catalog, const Variant& variant, const std::string& rule,
                     const std::string& value);

/// What the menu of a column offers: every model and preset, and each value of each of its rules.
Json menuJson(const Json& request);

}  // namespace paralox::api
