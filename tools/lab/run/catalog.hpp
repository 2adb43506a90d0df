#pragma once

#include <string>
#include <vector>

#include "paralox/embed/catalog.hpp"

namespace paralox::lab {

using paralox::standardCatalog;

std::vector<std::string> modelNames(const Catalog& catalog);

/// The variant of each spec, or the default variant alone if there is none. Throws `VariantError`.
std::vector<Variant> parseVariants(const Catalog& catalog, const std::vector<std::string>& specs);

}  // namespace paralox::lab
