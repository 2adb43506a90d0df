#include "paralox/tools/lab/survey/sweep.hpp"

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::lab {
namespace {

using Names = std::vector<std::string>;

const Rule* ruleNamed(const ModelInfo& model, const std::string& name) {
  const auto found = ranges::find(model.rules, name, &Rule::name);
  return found != model.rules.end() ? &*found : nullptr;
}

void checkRules(const Catalog& catalog, const Names& rules) {
  Names known;
  for (const auto& model : catalog.models()) {
    for (const Rule& rule : model->rules) {
      if (ranges::count(known, rule.name) == 0) known.push_back(rule.name);
    }
  }
  for (const std::string& rule : rules) {
    if (ranges::count(known, rule) > 0) continue;
    throw VariantError("There is no rule '" + rule + "' to vary." +
                       suggestionFor(rule.substr(0, rule.find('=')), known) + "\nRules: " + listed(known) +
                       ".");
  }
}

Names startingSpecs(const Catalog& catalog, const Sweep& sweep) {
  if (!sweep.allPresets && !sweep.specs.empty()) return sweep.specs;
  Names specs;
  for (const auto& model : catalog.models()) {
    const auto hasRule = [&](const std::string& rule) { return ruleNamed(*model, rule) != nullptr; };
    if (!ranges::all_of(sweep.rules, hasRule)) continue;
    if (!sweep.allPresets && !sweep.rules.empty()) return {model->name};
    if (!sweep.allPresets || model->presets.empty()) {
      specs.push_back(model->name);
    } else {
      for (const Preset& preset : model->presets) specs.push_back(preset.name);
    }
  }
  if (specs.empty()) throw VariantError("No model has all of the rules " + listed(sweep.rules) + ".");
  for (const std::string& spec : sweep.specs) {
    if (ranges::count(specs, spec) == 0) specs.push_back(spec);
  }
  return specs;
}

/// `start` with each combination of values.
Names varied(const Variant& start, const Names& rules) {
  Names specs = {start.spec};
  for (auto name = rules.begin(); name != rules.end(); ++name) {
    if (std::find(rules.begin(), name, *name) != name) continue;
    const Rule* rule = ruleNamed(*start.model, *name);
    if (rule == nullptr) throw VariantError("'" + start.spec + "' has no rule '" + *name + "' to vary.");
    Names extended;
    for (const std::string& spec : specs) {
      for (const Choice& choice : rule->choices) extended.push_back(spec + "," + *name + "=" + choice.name);
    }
    specs = std::move(extended);
  }
  return specs;
}

}  // namespace

Lineup lineUp(const Catalog& catalog, const Sweep& sweep) {
  checkRules(catalog, sweep.rules);
  Lineup lineup;
  for (const Variant& start : parseVariants(catalog, startingSpecs(catalog, sweep))) {
    for (const std::string& spec : varied(start, sweep.rules)) {
      try {
        lineup.variants.push_back(catalog.parse(spec));
      } catch (const VariantError& error) {
        lineup.leftOut.push_back(spec + " is left out: " + error.what());
      }
    }
  }
  return lineup;
}

}  // namespace paralox::lab
