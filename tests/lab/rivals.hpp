#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "paralox/tools/lab/distinguish/search.hpp"
#include "paralox/tools/lab/testing/expectations.hpp"
#include "support/running.hpp"

// Runs `distinguish` on each two values of each rule in the catalog, so a new rule needs no new test.
namespace paralox::testing {

/// Two variants that differ in one rule, and the first program that was found to tell them apart.
struct Rivals {
  std::string rule;
  Variant first;
  Variant second;
  std::optional<lab::Distinction> found = {};
};

/// With the fewest further settings that let both values apply, if any do.
inline std::optional<Rivals> rivalsFrom(const std::string& spec, const Rule& rule, const Choice& one,
                                        const Choice& other) {
  std::vector<std::string> bases = {spec};
  for (const Choice* choice : {&one, &other}) {
    for (const std::string& base : std::vector(bases)) {
      for (const std::string& need : choice->needsOneOf)
        bases.push_back(std::string(base).append(",").append(need));
    }
  }
  for (const std::string& base : bases) {
    const std::string start = base + "," + rule.name + "=";
    try {
      Variant first = catalog().parse(start + one.name);
      Variant second = catalog().parse(start + other.name);
      return Rivals{rule.name, std::move(first), std::move(second)};
    } catch (const VariantError&) {
      continue;
    }
  }
  return std::nullopt;
}

/// A rule may show only beside certain values of others. So the variant of its example comes before the
/// model's defaults.
inline Rivals searchBetween(const ModelInfo& model, const Rule& rule, const Choice& one,
                            const Choice& other) {
  std::vector<std::string> specs = lab::declaredVariants(lab::SourceText(exampleOf(rule)));
  if (!specs.empty()) specs.erase(specs.begin(), specs.end() - 1);
  specs.push_back(model.name);
  std::optional<Rivals> tried;
  for (const std::string& spec : specs) {
    if (std::optional<Rivals> rivals = rivalsFrom(spec, rule, one, other)) {
      rivals->found =
          lab::distinguish(rivals->first, rivals->second, {.maxTries = 20'000, .takesFirst = true})
              .distinction;
      tried = std::move(rivals);
      if (tried->found) break;
    }
  }
  return tried.value();
}

/// Values that several models have are tried once.
inline std::vector<Rivals> allRivals() {
  std::vector<Rivals> all;
  // These two differ only in cost.
  std::set<std::set<std::string>> seen = {{"words=jit", "words=late"}};
  for (const auto& model : catalog().models()) {
    for (const Rule& rule : model->rules) {
      for (auto one = rule.choices.begin(); one != rule.choices.end(); ++one) {
        for (auto other = one + 1; other != rule.choices.end(); ++other) {
          if (seen.insert({rule.name + "=" + one->name, rule.name + "=" + other->name}).second)
            all.push_back(searchBetween(*model, rule, *one, *other));
        }
      }
    }
  }
  return all;
}

}  // namespace paralox::testing
