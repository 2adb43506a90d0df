#include "paralox/tools/lab/explain/variants_view.hpp"

#include <algorithm>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

struct Item {
  std::string term;
  std::string description;
};

/// A rule, with the models that have it. Models may differ in its default and in nothing else.
struct SharedRule {
  const Rule* rule;
  std::vector<std::string> models = {};
  std::map<std::string, std::vector<std::string>> modelsByDefault = {};
};

std::vector<SharedRule> rulesOf(const Catalog& catalog) {
  std::vector<SharedRule> rules;
  for (const auto& model : catalog.models()) {
    for (const Rule& rule : model->rules) {
      auto shared =
          ranges::find_if(rules, [&](const SharedRule& each) { return each.rule->name == rule.name; });
      if (shared == rules.end()) shared = rules.insert(shared, {&rule});
      shared->models.push_back(model->name);
      shared->modelsByDefault[rule.choices.front().name].push_back(model->name);
    }
  }
  return rules;
}

std::string renderItems(const std::vector<Item>& items, std::size_t indent, const Screen& screen) {
  std::size_t width = 0;
  for (const Item& item : items) width = std::max(width, widthOf(visible(item.term)));
  std::string text;
  for (const Item& item : items) {
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(item.description)) lines.push_back(visible(line));
    text +=
        renderItem({padded("", indent), width, {visible(item.term)}, Tone::Name}, lines, Tone::Plain, screen);
  }
  return text;
}

std::string renderRule(const SharedRule& shared, const Catalog& catalog, const Screen& screen) {
  std::vector<Item> items;
  for (const Choice& choice : shared.rule->choices) {
    std::string description = choice.meaning;
    if (const auto users = shared.modelsByDefault.find(choice.name); users != shared.modelsByDefault.end()) {
      description +=
          users->second == shared.models ? " [default]" : " [default for " + listed(users->second) + "]";
    }
    if (!choice.needsOneOf.empty()) description += " [needs " + listed(choice.needsOneOf, "or") + "]";
    items.push_back({shared.rule->name + "=" + choice.name, description});
  }
  std::string question = shared.rule->question;
  if (shared.models.size() < catalog.models().size()) question += " [" + listed(shared.models) + " only]";
  return renderParagraph(question, screen, Tone::Plain, 2) + renderItems(items, 4, screen);
}

std::string renderVariant(const Variant& variant, const Screen& screen) {
  std::vector<Item> items = {{variant.model->name, variant.model->meaning}};
  for (const Rule& rule : variant.model->rules) {
    const auto choice = ranges::find(rule.choices, variant.settings.at(rule.name), &Choice::name);
    items.push_back({rule.name + "=" + choice->name, choice->meaning});
  }
  const std::string canonical = variant.canonical();
  const std::string title = canonical == variant.spec ? canonical : variant.spec + " is " + canonical;
  return renderParagraph(title, screen, Tone::Strong) + renderItems(items, 2, screen);
}

}  // namespace

std::string renderCatalog(const Catalog& catalog, const Screen& screen) {
  std::vector<Item> models;
  std::vector<Item> presets;
  for (const auto& model : catalog.models()) {
    models.push_back({model->name, model->meaning + (models.empty() ? " [default]" : "")});
    for (const Preset& preset : model->presets) {
      presets.push_back({preset.name, preset.meaning + "\n= " + catalog.parse(preset.name).canonical()});
    }
  }
  const auto heading = [&](std::string_view title) { return renderParagraph(title, screen, Tone::Strong); };
  std::string text = heading("Models") + renderItems(models, 2, screen) + "\n" + heading("Rules");
  for (const SharedRule& rule : rulesOf(catalog)) text += renderRule(rule, catalog, screen) + "\n";
  return text + heading("Presets") + renderItems(presets, 2, screen) + "\n" +
         renderParagraph("Give --as a model or preset, then any settings: --as prototypes,this=bound",
                         screen);
}

std::string renderTopic(const Catalog& catalog, std::string_view topic, const Screen& screen) {
  for (const SharedRule& shared : rulesOf(catalog)) {
    if (shared.rule->name == topic) return renderRule(shared, catalog, screen);
  }
  return renderVariant(catalog.parse(topic), screen);
}

}  // namespace paralox::lab
