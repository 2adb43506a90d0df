#pragma once

#include "paralox/core/binding/choices.hpp"

namespace paralox {

/// Marks the functions and classes of a block that are made when it starts, and not where they are written.
/// `choices` is null unless a model is asked.
void hoist(const ast::Block& block, bool isTopLevel, const BindingRules& rules, Resolution& resolution,
           const Choices* choices);

}  // namespace paralox
