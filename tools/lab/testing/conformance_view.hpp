#pragma once

#include <string>
#include <string_view>

#include "paralox/tools/lab/render/screen.hpp"
#include "paralox/tools/lab/testing/conformance.hpp"

namespace paralox::lab {

/// Nothing if all runs agreed. Unless `full`, it shows the first rows of the first run of each kind.
std::string renderConformance(std::string_view path, const Conformance& found, const Screen& screen,
                              bool full);

std::string renderTotals(const ConformanceCheck& check, const ConformanceTotals& totals,
                         const Screen& screen);

}  // namespace paralox::lab
