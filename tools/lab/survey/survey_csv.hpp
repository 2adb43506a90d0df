#pragma once

#include <string>

#include "paralox/tools/lab/survey/report.hpp"

namespace paralox::lab {

/// One table, with a column for each variant. Each record says which kind it is; see docs/compare.md.
std::string renderSurveyCsv(const Survey& survey, const ViewOptions& options);

}  // namespace paralox::lab
