#include "paralox/tools/lab/survey/rule_table.hpp"

#include <boost/algorithm/string/split.hpp>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"
#include "paralox/tools/lab/translate/translate.hpp"

namespace paralox::lab {
namespace {

/// One `// alike[...]` comment.
struct Likeness {
  std::vector<std::string> conditions;
  std::vector<std::string> values;
  std::string reason;

  [[nodiscard]] bool holdsFor(const Variant& variant) const {
    const auto isSet = [&](const std::string& setting) {
      return ranges::any_of(variant.settings,
                            [&](const auto& each) { return each.first + "=" + each.second == setting; });
    };
    return ranges::any_of(conditions, [&](const std::string& condition) {
      std::vector<std::string> settings;
      boost::algorithm::split(settings, condition, [](char letter) { return letter == ','; });
      return ranges::all_of(settings, isSet);
    });
  }
};

std::vector<Likeness> likenessesIn(std::string_view program) {
  constexpr std::string_view kStart = "// alike[";
  std::vector<Likeness> found;
  for (const std::string_view line : splitLines(program)) {
    const std::size_t bracket = line.find(']');
    const std::size_t colon = line.find(':', bracket);
    if (!line.starts_with(kStart) || colon == std::string_view::npos) continue;
    found.push_back({splitWords(line.substr(kStart.size(), bracket - kStart.size())),
                     splitWords(line.substr(bracket + 1, colon - bracket - 1)),
                     std::string(trimmed(line.substr(colon + 1)))});
  }
  return found;
}

std::vector<std::string> languagePresets(const Catalog& catalog) {
  std::vector<std::string> names;
  for (const Language& language : languages()) {
    for (const auto& model : catalog.models()) {
      for (const Preset& preset : model->presets) {
        if (preset.language == language.name) names.push_back(preset.name);
      }
    }
  }
  return names;
}

void addRulesOf(const ModelInfo& model, std::vector<Rule>& rules) {
  for (const Rule& rule : model.rules) {
    auto known = ranges::find(rules, rule.name, &Rule::name);
    if (known == rules.end()) known = rules.insert(known, {rule.name, rule.question, {}});
    for (const Choice& choice : rule.choices) {
      if (ranges::count(known->choices, choice.name, &Choice::name) == 0) known->choices.push_back(choice);
    }
  }
}

void markAlike(RuleTable::Row& row, const std::vector<Variant>& variants, const Likeness& likeness) {
  RuleTable::Note note{{}, {}, likeness.reason};
  for (const std::string& value : likeness.values) {
    if (ranges::count(row.cells, value, &RuleTable::Cell::value) > 0) note.values.push_back(value);
  }
  if (note.values.size() < 2) return;
  for (std::size_t column = 0; column < variants.size(); ++column) {
    RuleTable::Cell& cell = row.cells[column];
    if (ranges::count(note.values, cell.value) == 0 || !likeness.holdsFor(variants[column])) continue;
    note.specs.push_back(variants[column].spec);
    for (const std::string& value : note.values) {
      if (value != cell.value && ranges::count(cell.alike, value) == 0) cell.alike.push_back(value);
    }
    cell.hasBearing = ranges::any_of(row.cells, [&](const RuleTable::Cell& other) {
      return !other.value.empty() && other.value != cell.value && ranges::count(cell.alike, other.value) == 0;
    });
  }
  if (!note.specs.empty()) row.notes.push_back(std::move(note));
}

RuleTable::Row ruleRow(const Rule& rule, const std::vector<Variant>& variants,
                       const RuleProgramReader& read) {
  const std::string file = rule.name + ".lox";
  const std::optional<std::string> program = read(file);
  RuleTable::Row row{rule, program ? file : ""};
  for (const Variant& variant : variants) {
    const auto setting = variant.settings.find(rule.name);
    row.cells.push_back({setting != variant.settings.end() ? setting->second : ""});
  }
  for (const Likeness& likeness : likenessesIn(program.value_or(""))) markAlike(row, variants, likeness);
  return row;
}

}  // namespace

RuleTable tabulateRules(const Catalog& catalog, const std::vector<std::string>& topics,
                        const RuleProgramReader& read) {
  std::vector<Rule> known;
  for (const auto& model : catalog.models()) addRulesOf(*model, known);
  RuleTable table;
  std::vector<Rule> rules;
  for (const std::string& topic : topics) {
    if (const auto rule = ranges::find(known, topic, &Rule::name); rule != known.end()) {
      rules.push_back(*rule);
    } else {
      table.specs.push_back(topic);
    }
  }
  if (table.specs.empty()) table.specs = languagePresets(catalog);
  const std::vector<Variant> variants = parseVariants(catalog, table.specs);
  if (rules.empty()) {
    for (const Variant& variant : variants) addRulesOf(*variant.model, rules);
  }
  for (const Rule& rule : rules) table.rows.push_back(ruleRow(rule, variants, read));
  return table;
}

}  // namespace paralox::lab
