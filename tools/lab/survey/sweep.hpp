#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "paralox/objmodel/variant.hpp"

// Turns `--as`, `--all` and `--vary` into the list of variants to compare, which is called the lineup.
namespace paralox::lab {

/// Which variants to compare. With nothing set, it is each model.
struct Sweep {
  std::vector<std::string> specs = {};
  bool allPresets = false;  ///< Also each model that has none.
  /// Each variant is taken with every value of these. With no variant given, the first model that has them.
  std::vector<std::string> rules = {};
  std::map<std::size_t, std::string> labels = {};  ///< By the index of the spec.
};

struct Lineup {
  std::vector<Variant> variants;
  std::vector<std::string> leftOut;                ///< Why some values of a rule could not apply.
  std::map<std::size_t, std::string> labels = {};  ///< By the index of the variant.

  /// What a report calls each variant: its label, or else its spec.
  [[nodiscard]] std::vector<std::string> titles() const;
};

/// Throws `VariantError`.
Lineup lineUp(const Catalog& catalog, const Sweep& sweep);

}  // namespace paralox::lab
