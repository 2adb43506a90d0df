#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/lab/blame/remedy.hpp"

namespace paralox::lab {

/// A place at which two runs did different things.
struct Parting {
  std::uint32_t line = 0;
  std::array<std::string, 2> sentences;  ///< What each did there. They hold the program's own text.
  FileName file = {};

  [[nodiscard]] Span span() const { return {.line = line, .file = file}; }
};

/// Why two variants give different answers.
struct Blame {
  std::array<std::string, 2> variants;
  /// Where the runs part and, if that is harmless at first, where it takes effect. Empty if none was found.
  std::vector<Parting> partings;
  /// The runs were followed for `kMostEventsFollowed` events, and their answers differ only later.
  bool isBeyondReach = false;
  Remedy remedy;
};

inline constexpr std::size_t kMostEventsFollowed = 50'000;

struct BlameOptions {
  /// Otherwise, among many results, each is paired only with the earlier one that is most like it.
  bool everyPair = false;
  bool findPartings = true;
};

/// Explains the different results among the runs, one for each variant. For each pair of results it takes
/// the two variants that have most in common.
std::vector<Blame> blameAll(const Catalog& catalog, const std::vector<Variant>& variants,
                            const std::vector<Transcript>& runs, const Experiment& experiment,
                            const BlameOptions& options = {});

/// Runs a program under two variants of the catalog. Nothing if they agree.
std::optional<Blame> blame(const Catalog& catalog, const Variant& first, const Variant& second,
                           const Experiment& experiment);

}  // namespace paralox::lab
