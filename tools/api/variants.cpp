#include "paralox/tools/api/variants.hpp"

namespace paralox::api {
namespace {

std::string startOf(const Variant& variant) {
  const std::string first = variant.spec.substr(0, variant.spec.find(','));
  return first.find('=') == std::string::npos ? first : variant.model->name;
}

Json modelJson(const std::shared_ptr<const ModelInfo>& model) {
  const auto presetJson = [](const Preset& preset) {
    return Json{{"name", preset.name}, {"meaning", preset.meaning}};
  };
  return {
      {"name", model->name}, {"meaning", model->meaning}, {"presets", arrayOf(model->presets, presetJson)}};
}

Json ruleJson(const Catalog& catalog, const Variant& variant, const Rule& rule) {
  const auto choiceJson = [&](const Choice& choice) {
    const std::string spec = specWith(catalog, variant, rule.name, choice.name);
    Json json = {{"name", choice.name}, {"meaning", choice.meaning}, {"spec", spec}, {"problem", nullptr}};
    try {
      std::ignore = catalog.parse(spec);
    } catch (const VariantError& error) {
      json["problem"] = error.what();
    }
    return json;
  };
  return {{"name", rule.name},
          {"question", rule.question},
          {"value", variant.settings.at(rule.name)},
          {"choices", arrayOf(rule.choices, choiceJson)}};
}

}  // namespace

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

Json menuJson(const Json& request) {
  const Models models(request);
  Json menu = {
      {"models", arrayOf(models.catalog().models(), modelJson)}, {"start", ""}, {"rules", Json::array()}};
  try {
    const Variant variant = models.parse(request.at("variant"));
    menu["start"] = startOf(variant);
    menu["rules"] = arrayOf(variant.model->rules,
                            [&](const Rule& rule) { return ruleJson(models.catalog(), variant, rule); });
  } catch (const VariantError&) {
    // The column says what is wrong, and its menu still offers the models.
  }
  return menu;
}

}  // namespace paralox::api
