#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "paralox/core/observe/costs.hpp"
#include "paralox/tools/lab/render/screen.hpp"
#include "paralox/tools/lab/render/source_text.hpp"

namespace paralox::lab {

struct CostRow {
  std::string label;
  std::string figure;  ///< With its unit, as in "1.25 ms" and "12,000".
  double amount = 0;   ///< The same in seconds, bytes or times.
};

/// The same labels in the same order for any run, so that several runs make a table.
std::vector<CostRow> costRows(const Costs& costs);

/// The sites with the most misses, then the most look-ups, then in source order.
std::vector<Costs::Site> costliestSites(const Costs& costs, std::size_t most = 5);

/// A table of sites with their figures and source lines. Empty if there are none.
std::string renderSites(const std::vector<Costs::Site>& sites, const SourceText& source,
                        const Screen& screen);

/// The rows, and then the costliest sites.
std::string renderCosts(const Costs& costs, const SourceText& source, const Screen& screen);

}  // namespace paralox::lab
