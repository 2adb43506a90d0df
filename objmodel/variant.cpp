#include "paralox/objmodel/variant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <range/v3/algorithm/find.hpp>
#include <set>

#include "paralox/core/support/suggestion.hpp"

namespace paralox {
namespace {

using Strings = std::vector<std::string>;
using Models = std::vector<std::shared_ptr<const ModelInfo>>;

template <class Named>
const Named* findNamed(const std::vector<Named>& all, std::string_view name) {
  const auto found = ranges::find(all, name, &Named::name);
  return found != all.end() ? &*found : nullptr;
}

template <class Named>
Strings namesOf(const std::vector<Named>& all) {
  Strings names;
  for (const Named& each : all) names.push_back(each.name);
  return names;
}

Strings partsOf(std::string_view spec) {
  Strings parts;
  const std::string_view file = modelFileOf(spec);
  boost::algorithm::split(parts, spec.substr(file.size()), [](char c) { return c == ','; });
  parts.front().insert(0, file);
  for (std::string& part : parts) boost::algorithm::trim_if(part, [](char c) { return c == ' '; });
  return parts;
}

std::string suggest(std::string_view typed, const Strings& known) {
  const auto closest = closestName(typed, known);
  return closest ? fmt::format(" Did you mean '{}'?", *closest) : "";
}

[[noreturn]] void noSuchStart(const Models& models, const std::string& typed) {
  Strings modelNames;
  Strings presetNames;
  std::set<std::string> settings;
  for (const auto& model : models) {
    modelNames.push_back(model->name);
    for (const Preset& preset : model->presets) presetNames.push_back(preset.name);
    for (const Rule& rule : model->rules) {
      if (rule.name == typed || findNamed(rule.choices, typed) != nullptr) {
        settings.insert(rule.name + "=" + (rule.name == typed ? rule.choices.back().name : typed));
      }
    }
  }
  Strings known = modelNames;
  known.insert(known.end(), presetNames.begin(), presetNames.end());
  throw VariantError(fmt::format("Unknown model or preset '{}'.{}\nModels: {}.\nPresets: {}.", typed,
                                 settings.empty()
                                     ? suggest(typed, known)
                                     : fmt::format(" Did you mean '{}'?", fmt::join(settings, "' or '")),
                                 fmt::join(modelNames, ", "), fmt::join(presetNames, ", ")));
}

[[noreturn]] void noSuchRule(const Models& models, const ModelInfo& model, const std::string& typed) {
  Strings owners;
  for (const auto& other : models) {
    if (findNamed(other->rules, typed) != nullptr) owners.push_back(other->name);
  }
  const Strings known = namesOf(model.rules);
  throw VariantError(fmt::format("The model '{}' has no rule '{}'.{}\nIts rules: {}.", model.name, typed,
                                 owners.empty()
                                     ? suggest(typed, known)
                                     : fmt::format(" That is a rule of {}.", fmt::join(owners, " and ")),
                                 fmt::join(known, ", ")));
}

void apply(const Models& models, const std::string& setting, Variant& variant) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) {
    throw VariantError(fmt::format(
        "'{}' is not a setting. After the model or preset, write rule=value.\nThe rules of '{}': {}.",
        setting, variant.model->name, fmt::join(namesOf(variant.model->rules), ", ")));
  }
  const std::string name = setting.substr(0, equals);
  const std::string value = setting.substr(equals + 1);
  const Rule* rule = findNamed(variant.model->rules, name);
  if (rule == nullptr) noSuchRule(models, *variant.model, name);
  if (findNamed(rule->choices, value) == nullptr) {
    const Strings known = namesOf(rule->choices);
    throw VariantError(fmt::format("The rule '{}' has no value '{}'.{}\nIts values: {}.", name, value,
                                   suggest(value, known), fmt::join(known, ", ")));
  }
  variant.settings[name] = value;
}

void checkNeeds(const Variant& variant) {
  for (const Rule& rule : variant.model->rules) {
    const Choice& choice = *findNamed(rule.choices, variant.settings.at(rule.name));
    std::map<std::string, Strings> byRule;
    for (const std::string& need : choice.needsOneOf) byRule[need.substr(0, need.find('='))].push_back(need);
    for (const auto& [other, needs] : byRule) {
      const auto setting = variant.settings.find(other);
      if (setting == variant.settings.end()) continue;
      const std::string present = other + "=" + setting->second;
      if (ranges::find(needs, present) != needs.end()) continue;
      throw VariantError(fmt::format("{}={} can't apply with {}. It needs {}.", rule.name, choice.name,
                                     present, fmt::join(needs, " or ")));
    }
  }
}

}  // namespace

Rule Rule::defaultingTo(std::string_view choice) const {
  Rule rule = *this;
  const auto chosen = ranges::find(rule.choices, choice, &Choice::name);
  if (chosen == rule.choices.end())
    throw VariantError(fmt::format("The rule '{}' has no value '{}'.", name, choice));
  std::rotate(rule.choices.begin(), chosen, chosen + 1);
  return rule;
}

Rule Rule::without(std::string_view choice) const {
  Rule rule = *this;
  std::erase_if(rule.choices, [&](const Choice& each) { return each.name == choice; });
  return rule;
}

std::string Variant::canonical() const {
  std::string text = model->name;
  for (const Rule& rule : model->rules) {
    const std::string& value = settings.at(rule.name);
    if (value != rule.choices.front().name) text += "," + rule.name + "=" + value;
  }
  return text;
}

std::string_view modelFileOf(std::string_view spec) {
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = spec.find(',', end + 1);
    const std::string_view start = spec.substr(0, end);
    if (start.ends_with(".lox") || start.ends_with(".so") || start.ends_with(".dylib")) return start;
  }
  const std::string_view first = spec.substr(0, spec.find(','));
  return first.find('/') < first.find('=') ? first : std::string_view();
}

void Catalog::add(ModelInfo model) { models_.push_back(std::make_shared<const ModelInfo>(std::move(model))); }

Catalog Catalog::withLoader(Loader loader) const {
  Catalog catalog = *this;
  catalog.loader_ = std::move(loader);
  return catalog;
}

Variant Catalog::parse(std::string_view spec) const {
  Strings parts = partsOf(spec);
  const bool namesFile = !modelFileOf(spec).empty();
  if (!namesFile && parts.front().find('=') != std::string::npos)
    parts.insert(parts.begin(), models_.front()->name);
  Variant variant{std::string(spec), nullptr, {}};
  Strings settings;
  for (const auto& model : models_) {
    const Preset* preset = findNamed(model->presets, parts.front());
    if (preset == nullptr && model->name != parts.front()) continue;
    variant.model = model;
    if (preset != nullptr) variant.language = preset->language;
    settings = preset != nullptr && !preset->settings.empty() ? partsOf(preset->settings) : Strings{};
    break;
  }
  if (!variant.model && namesFile) {
    if (!loader_)
      throw VariantError(fmt::format("A model can't come from a file here: '{}'.", parts.front()));
    variant.model = std::make_shared<const ModelInfo>(loader_(parts.front()));
  }
  if (!variant.model) noSuchStart(models_, parts.front());
  for (const Rule& rule : variant.model->rules) variant.settings[rule.name] = rule.choices.front().name;
  settings.insert(settings.end(), parts.begin() + 1, parts.end());
  for (const std::string& setting : settings) apply(models_, setting, variant);
  checkNeeds(variant);
  return variant;
}

}  // namespace paralox
