#pragma once

#include <string>
#include <vector>

#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/api/page/variants.hpp"
#include "paralox/tools/lab/render/screen.hpp"

// `paralox variants`, and the menu of a column on the page.
namespace paralox::api {

/// Describes each variant or rule in `topics`, or with none, the whole catalog. Throws `VariantError`.
std::string describeVariants(const Catalog& catalog, const std::vector<std::string>& topics,
                             const lab::Screen& screen);

/// The spec of the variant with one rule changed. It keeps the model or preset that the user started from.
std::string specWith(const Catalog& catalog, const Variant& variant, const std::string& rule,
                     const std::string& value);

/// What the menu of a column offers: every model and preset, and each value of each of its rules.
page::Menu menuFor(const page::MenuRequest& request);

}  // namespace paralox::api
