// Most faults between rules need only two of them. So this finds a few dozen variants that between them hold
// every allowed pair of values, and runs the example of each rule under each. Both lists come from the
// catalog and the examples' folder, so a new rule is tested as soon as it is there.

#include <map>
#include <optional>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/none_of.hpp>
#include <set>

#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

std::optional<Variant> variantWith(const ModelInfo& model, const Settings& settings) {
  std::string spec = model.name;
  for (const auto& [rule, value] : settings) spec.append(",").append(rule).append("=").append(value);
  try {
    return catalog().parse(spec);
  } catch (const VariantError&) {
    return std::nullopt;  // They can't apply together.
  }
}

/// Each two values of different rules, with the further settings that they need.
std::vector<Settings> allowedPairs(const ModelInfo& model) {
  std::vector<std::pair<const Rule*, const Choice*>> values;
  for (const Rule& rule : model.rules) {
    for (const Choice& choice : rule.choices) values.emplace_back(&rule, &choice);
  }
  std::vector<Settings> pairs;
  for (const auto& [rule, choice] : values) {
    for (const auto& [otherRule, otherChoice] : values) {
      if (otherRule <= rule) continue;
      Settings pair{{rule->name, choice->name}, {otherRule->name, otherChoice->name}};
      for (std::vector<const Choice*> needy{choice, otherChoice}; !needy.empty();) {
        const Choice* each = needy.back();
        needy.pop_back();
        for (const std::string& need : each->needsOneOf) {
          const std::string name = need.substr(0, need.find('='));
          if (!pair.emplace(name, need.substr(name.size() + 1)).second) continue;
          for (const auto& [neededRule, needed] : values) {
            if (neededRule->name == name && needed->name == pair.at(name)) needy.push_back(needed);
          }
          if (ranges::none_of(model.rules, [&](const Rule& known) { return known.name == name; }))
            pair.erase(name);
        }
      }
      if (variantWith(model, pair)) pairs.push_back(std::move(pair));
    }
  }
  return pairs;
}

bool holds(const Settings& all, const Settings& some) {
  return ranges::all_of(some, [&](const auto& setting) { return all.at(setting.first) == setting.second; });
}

/// Each variant takes in as many of the pairs that are still missing as it can.
std::vector<Variant> variantsHolding(const ModelInfo& model, std::vector<Settings> missing) {
  std::vector<Variant> variants;
  while (!missing.empty()) {
    Settings chosen;
    for (const Settings& pair : missing) {
      const auto fits = [&](const auto& setting) {
        return !chosen.contains(setting.first) || chosen.at(setting.first) == setting.second;
      };
      if (chosen.size() == model.rules.size()) break;
      if (!ranges::all_of(pair, fits)) continue;
      Settings more = chosen;
      more.insert(pair.begin(), pair.end());
      if (more.size() > chosen.size() && variantWith(model, more)) chosen = std::move(more);
    }
    variants.push_back(variantWith(model, chosen).value());
    std::erase_if(missing, [&](const Settings& pair) { return holds(variants.back().settings, pair); });
  }
  return variants;
}

TEST_CASE("every tier gives the same under every allowed pair of rule values", "[combinations]") {
  constexpr std::uint64_t kSteps = 20'000;
  std::map<std::string, bool> shows;  // Whether a rule's example gave several answers under some model.
  for (const auto& model : catalog().models()) {
    const std::vector<Variant> variants = variantsHolding(*model, allowedPairs(*model));
    CHECK(variants.size() < 120);
    for (const Rule& rule : model->rules) {
      const std::string source = exampleOf(rule);
      std::set<std::string> answers;
      for (const Variant& variant : variants) {
        INFO("examples/rules/" << rule.name << ".lox under " << variant.canonical());
        const auto answer = [&](RunOptions options) {
          options.maxSteps = kSteps;
          return run(variant.semantics(), source, options).text();
        };
        const std::string expected = answer({.cache = CacheMode::Off, .optimizeClosures = false});
        CHECK(expected.find("Internal error") == std::string::npos);
        CHECK(answer({.native = NativeMode::Eager}) == expected);
        answers.insert(expected);
      }
      shows[rule.name] |= answers.size() > 1;
    }
  }
  for (const auto& [rule, isShown] : shows) {
    INFO("examples/rules/" << rule << ".lox must exist, and show its rule");
    CHECK(isShown);
  }
}

}  // namespace
}  // namespace paralox::testing
