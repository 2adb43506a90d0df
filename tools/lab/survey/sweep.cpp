#include "paralox/tools/lab/survey/sweep.hpp"

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/survey/real_language.hpp"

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

/// A variant before any rule is varied.
struct Start {
  std::string spec;
  std::string label = {};
};

std::vector<Start> startsOf(const Catalog& catalog, const Sweep& sweep) {
  std::vector<Start> given;
  for (const std::string& spec : sweep.specs) {
    const auto label = sweep.labels.find(given.size());
    given.push_back({spec, label != sweep.labels.end() ? label->second : ""});
  }
  if (!sweep.allPresets && !given.empty()) return given;
  std::vector<Start> starts;
  for (const auto& model : catalog.models()) {
    const auto hasRule = [&](const std::string& rule) { return ruleNamed(*model, rule) != nullptr; };
    if (!ranges::all_of(sweep.rules, hasRule)) continue;
    if (!sweep.allPresets && !sweep.rules.empty()) return {Start{model->name}};
    if (!sweep.allPresets || model->presets.empty()) {
      starts.push_back({model->name});
    } else {
      for (const Preset& preset : model->presets) starts.push_back({preset.name});
    }
  }
  if (starts.empty()) throw VariantError("No model has all of the rules " + listed(sweep.rules) + ".");
  for (const Start& start : given) {
    const auto same = ranges::find(starts, start.spec, &Start::spec);
    if (same != starts.end() && same->label.empty()) {
      same->label = start.label;
    } else if (same == starts.end() || !start.label.empty()) {
      starts.push_back(start);
    }
  }
  return starts;
}

void checkLabel(const std::string& label) {
  if (visible(label) != label)
    throw VariantError("A label must be one line of visible text, and '" + visible(label) + "' is not.");
  if (widthOf(trimmed(label)) == 0) throw VariantError("A label can't be empty.");
}

/// Reports name a column by its title alone, so a label must set it apart.
void checkTitles(const Lineup& lineup) {
  Names titles = lineup.titles();
  for (const Language* language : languagesOf(lineup.variants)) titles.push_back(realTitle(*language));
  for (const auto& [column, label] : lineup.labels) {
    if (ranges::count(titles, trimmed(label), trimmed) > 1)
      throw VariantError("Two columns would be called '" + label + "'. Give each a label of its own.");
  }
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

std::vector<std::string> Lineup::titles() const {
  Names all;
  for (const Variant& variant : variants) all.push_back(variant.spec);
  for (const auto& [column, label] : labels) all[column] = label;
  return all;
}

Lineup lineUp(const Catalog& catalog, const Sweep& sweep) {
  checkRules(catalog, sweep.rules);
  for (const auto& [index, label] : sweep.labels) checkLabel(label);
  Lineup lineup;
  for (const Start& start : startsOf(catalog, sweep)) {
    for (const std::string& spec : varied(catalog.parse(start.spec), sweep.rules)) {
      const std::string title = start.label.empty() ? spec : start.label + spec.substr(start.spec.size());
      try {
        lineup.variants.push_back(catalog.parse(spec));
        if (!start.label.empty()) lineup.labels[lineup.variants.size() - 1] = title;
      } catch (const VariantError& error) {
        lineup.leftOut.push_back(title + " is left out: " + error.what());
      }
    }
  }
  checkTitles(lineup);
  return lineup;
}

}  // namespace paralox::lab
