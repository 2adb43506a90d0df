#pragma once

#include <memory>

#include "paralox/core/binding/rules.hpp"
#include "paralox/scripted/script/hooks.hpp"

namespace paralox::scripted {

/// Puts a script's hooks about variables over those that the rules have already. If it has none, the rules
/// stay as they are, and compiling costs no more.
void addVariableHooks(BindingRules& rules, std::shared_ptr<Hooks> hooks);

}  // namespace paralox::scripted
