#pragma once

#include "paralox/core/binding/resolution.hpp"

namespace paralox {

/// Marks the functions and classes of a block that are made when it starts, and not where they are written.
void hoist(const ast::Block& block, bool isTopLevel, const BindingRules& rules, Resolution& resolution);

}  // namespace paralox
