#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/compare/comparison.hpp"
#include "paralox/tools/lab/render/source_text.hpp"

// `paralox conform` tests a user's model with no expected output. Where the model differs from its base,
// that is a departure, which its author may intend. Where it differs from itself once caches are on, that is
// a fault.
namespace paralox::lab {

/// How a model fared on one program. Each comparison is of two runs that differ.
struct Conformance {
  SourceText source;
  std::size_t runs = 0;                     ///< 0 if the program is for other models.
  std::vector<Comparison> departures = {};  ///< The base, and the model.
  std::vector<Comparison> faults = {};      ///< The model without caches, and run in another way.
};

struct ConformanceTotals {
  std::size_t programs = 0;
  std::size_t runs = 0;
  std::size_t departing = 0;
  std::size_t unsteady = 0;

  void add(const Conformance& found);
};

/// Holds a variant against its base, and against itself with the caches and the collector set differently.
class ConformanceCheck {
 public:
  /// The catalog must outlive it. Throws `VariantError`.
  ConformanceCheck(const Catalog& catalog, std::string_view spec);

  [[nodiscard]] const Variant& subject() const { return subject_; }
  /// What the model starts from. A built-in variant starts from its model's defaults.
  [[nodiscard]] const Variant& base() const { return base_; }
  /// The built-in model at the root of the bases.
  [[nodiscard]] const std::string& family() const { return family_; }

  /// Runs a test file once for each variant of the family that it lists, with that variant's settings added
  /// to both sides. Its expectations play no part.
  [[nodiscard]] Conformance run(std::string_view source, const Limits& limits) const;

 private:
  struct Sides {
    Variant base;
    Variant subject;
  };
  [[nodiscard]] std::vector<Sides> sidesFor(const SourceText& source) const;

  const Catalog& catalog_;
  Variant subject_;
  Variant base_;
  std::string family_;
};

}  // namespace paralox::lab
