#pragma once

#include "paralox/core/compiler/compile.hpp"
#include "paralox/core/observe/explanation.hpp"

namespace paralox {

Explanation explanationOf(const Compilation& compilation, const BindingRules& rules);

}  // namespace paralox
