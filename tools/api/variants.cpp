#include "paralox/tools/api/variants.hpp"

#include "paralox/tools/api/setup.hpp"
#include "paralox/tools/lab/explain/variants_view.hpp"

namespace paralox::api {
namespace {

std::string startOf(const Variant& variant) {
  const std::string first = variant.spec.substr(0, variant.spec.find(','));
  return first.find('=') == std::string::npos ? first : variant.model->name;
}

page::Model shownModel(const std::shared_ptr<const ModelInfo>& model) {
  const auto shownPreset = [](const Preset& preset) { return page::Named{preset.name, preset.meaning}; };
  return {model->name, model->meaning, arrayOf(model->presets, shownPreset)};
}

page::Rule shownRule(const Catalog& catalog, const Variant& variant, const Rule& rule) {
  const auto shownChoice = [&](const Choice& choice) {
    page::Choice shown{choice.name, choice.meaning, specWith(catalog, variant, rule.name, choice.name)};
    try {
      std::ignore = catalog.parse(shown.spec);
    } catch (const VariantError& error) {
      shown.problem = error.what();
    }
    return shown;
  };
  return {rule.name, rule.question, variant.settings.at(rule.name), arrayOf(rule.choices, shownChoice)};
}

}  // namespace

std::string describeVariants(const Catalog& catalog, const std::vector<std::string>& topics,
                             const lab::Screen& screen) {
  std::string text = topics.empty() ? lab::renderCatalog(catalog, screen) : "";
  for (const std::string& topic : topics)
    text += (text.empty() ? "" : "\n") + lab::renderTopic(catalog, topic, screen);
  return text;
}

std::string specWith(const Catalog& catalog, const Variant& variant, const std::string& rule,
                     const std::string& value) {
  std::string spec = startOf(variant);
  const Settings usual = catalog.parse(spec).settings;
  for (const Rule& each : variant.model->rules) {
    const std::string& chosen = each.name == rule ? value : variant.settings.at(each.name);
    if (chosen != usual.at(each.name)) spec += "," + each.name + "=" + chosen;
  }
  return spec;
}

page::Menu menuFor(const page::MenuRequest& request) {
  const Models models(request.model);
  page::Menu menu{arrayOf(models.catalog().models(), shownModel)};
  try {
    const Variant variant = models.parse(request.variant);
    menu.start = startOf(variant);
    menu.rules = arrayOf(variant.model->rules,
                         [&](const Rule& rule) { return shownRule(models.catalog(), variant, rule); });
  } catch (const VariantError&) {
    // The column says what is wrong, and its menu still offers the models.
  }
  return menu;
}

}  // namespace paralox::api
