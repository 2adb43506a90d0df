#pragma once

#include <string>
#include <vector>

#include "paralox/objmodel/variant.hpp"

namespace paralox::lab {

/// Classes, which is the default, then prototypes and multimethods.
Catalog standardCatalog();

std::vector<std::string> modelNames(const Catalog& catalog);

/// The variant of each spec, or the default variant alone if there is none. Throws `VariantError`.
std::vector<Variant> parseVariants(const Catalog& catalog, const std::vector<std::string>& specs);

}  // namespace paralox::lab
