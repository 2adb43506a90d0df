#pragma once

#include <memory>

#include "paralox/objmodel/variant.hpp"

// The rules that more than one model has. A model lists those that apply to it, beside its own.
namespace paralox {

Rule thisRule();
Rule mroRule();
Rule callsRule();

/// `rules`, and then those for variables, closures and words. `selfref` needs a `fun` to replace a value,
/// so it is left out if functions are generic.
std::vector<Rule> withBindingRules(std::vector<Rule> rules, bool genericFunctions = false);

/// A model together with what the binding rules among the settings mean.
Semantics semanticsOf(std::shared_ptr<const Model> model, const Settings& settings);

}  // namespace paralox
