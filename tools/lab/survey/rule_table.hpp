#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "paralox/objmodel/variant.hpp"

// `paralox variants --table`: the languages against the rules, as data.
//
// One setting can leave another rule nothing to decide: if annotations are ignored, no declared type can pick
// a method. The catalog does not know that, so a rule's program says it, in a comment that the tests check:
//
//     // alike[annotations=ignored] all inherited marked: Nothing has a declared type.
//
// The brackets list conditions, of which one must hold. Each is a setting, or several joined by commas.
namespace paralox::lab {

struct RuleTable {
  struct Cell {
    std::string value;                    ///< Empty if the model lacks the rule.
    std::vector<std::string> alike = {};  ///< The row's other values that would change nothing here.
    bool hasBearing = true;               ///< False if those are all of its other values.
  };
  /// Why some values are alike.
  struct Note {
    std::vector<std::string> specs;
    std::vector<std::string> values;
    std::string reason;
  };
  struct Row {
    Rule rule;            ///< With the choices of all the columns' models.
    std::string program;  ///< The name of its file; empty if it has none.
    std::vector<Cell> cells = {};
    std::vector<Note> notes = {};
  };

  std::vector<std::string> specs;
  std::vector<Row> rows = {};
};

/// Gives the text of a rule's program, if there is a file of that name.
using RuleProgramReader = std::function<std::optional<std::string>(const std::string& file)>;

/// Each topic is a rule, for a row, or else a spec, for a column. The default is every rule, and each preset
/// that stands for a language. Throws `VariantError`.
RuleTable tabulateRules(const Catalog& catalog, const std::vector<std::string>& topics,
                        const RuleProgramReader& read);

}  // namespace paralox::lab
