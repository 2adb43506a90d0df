#pragma once

#include <string>
#include <vector>

#include "paralox/tools/lab/blame/blame.hpp"
#include "paralox/tools/lab/compare/comparison.hpp"
#include "paralox/tools/lab/render/source_text.hpp"
#include "paralox/tools/lab/survey/real_language.hpp"
#include "paralox/tools/lab/survey/sweep.hpp"

// A survey is all that `paralox compare` shows: for each program, the table of results and the blame for
// their differences. It is data, and each output format is a view of it.
namespace paralox::lab {

/// All that `compare` finds out about one program.
struct Report {
  std::string path;
  SourceText source;
  Comparison comparison;
  std::vector<Blame> blames;
  std::vector<Translated> translations = {};  ///< Only if they were asked for.

  [[nodiscard]] bool differs() const { return comparison.groups().size() > 1; }
};

/// The reports on one program or several, under the same variants.
struct Survey {
  Lineup lineup;
  std::vector<Report> reports;
  bool isMatrix = false;  ///< It starts with a table of programs by variants.

  /// Of the variants, and then of each real language that ran any of the programs.
  [[nodiscard]] std::vector<std::string> titles() const;
  /// The index among those of each of the report's columns. A real language may have run only some programs.
  [[nodiscard]] std::vector<std::size_t> placesOf(const Report& report) const;
};

/// What a view shows.
struct ViewOptions {
  bool full = false;    ///< Abridges neither long loops nor long cells.
  bool merged = false;  ///< Variants that agree share a column.
  bool costs = false;
  bool code = false;  ///< Shows each translation.
};

Report investigate(const Catalog& catalog, const Lineup& lineup, std::string path,
                   const Experiment& experiment, const BlameOptions& options = {},
                   const RealOptions& real = {});

}  // namespace paralox::lab
