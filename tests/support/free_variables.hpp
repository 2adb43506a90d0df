#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "paralox/core/binding/rules.hpp"

namespace paralox::testing {

/// Variables, each known by where in the source it is declared.
using Declarations = std::set<std::uint32_t>;

/// The free variables of each function in source order, found straight from the definition and with none of
/// the resolver's code. It knows every rule but `selfref`.
std::vector<Declarations> naiveFreeVariables(std::string_view source, const BindingRules& rules);

}  // namespace paralox::testing
