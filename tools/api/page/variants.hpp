#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/lab/render/schema.hpp"

// A column's menu of variants, and the search for a program that tells two columns apart.
namespace paralox::api::page {

struct MenuRequest {
  std::string variant;
  std::string model = {};  ///< The script of `mine.lox`.
};
PARALOX_SCHEMA(MenuRequest, variant, model)

struct Named {
  std::string name;
  std::string meaning;
};
PARALOX_SCHEMA(Named, name, meaning)

struct Model {
  std::string name;
  std::string meaning;
  std::vector<Named> presets;
};
PARALOX_SCHEMA(Model, name, meaning, presets)

struct Choice {
  std::string name;
  std::string meaning;
  std::string spec;                         ///< Of the column, once this is chosen.
  std::optional<std::string> problem = {};  ///< Why it can't be.
};
PARALOX_SCHEMA(Choice, name, meaning, spec, problem)

struct Rule {
  std::string name;
  std::string question;
  std::string value;
  std::vector<Choice> choices;
};
PARALOX_SCHEMA(Rule, name, question, value, choices)

struct Menu {
  std::vector<Model> models;
  std::string start = {};  ///< The model or preset that the column's spec starts with.
  std::vector<Rule> rules = {};
};
PARALOX_SCHEMA(Menu, models, start, rules)

struct TellApartRequest {
  std::vector<std::string> variants;  ///< Two specs.
  std::string model = {};
  std::uint64_t seed = 1;
};
PARALOX_SCHEMA(TellApartRequest, variants, model, seed)

/// A program, or why there is none.
struct Distinction {
  std::optional<std::string> source = {};
  std::optional<std::string> problem = {};
};
PARALOX_SCHEMA(Distinction, source, problem)

}  // namespace paralox::api::page
