#pragma once

#include <string>
#include <string_view>

#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/lab/render/screen.hpp"

namespace paralox::lab {

/// Every model, rule and preset, with what it means.
std::string renderCatalog(const Catalog& catalog, const Screen& screen);

/// The choices of the rule of that name, or else the settings of that spec. Throws `VariantError`.
std::string renderTopic(const Catalog& catalog, std::string_view topic, const Screen& screen);

}  // namespace paralox::lab
