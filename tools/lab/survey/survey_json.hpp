#pragma once

#include <string>

#include "paralox/tools/lab/survey/report.hpp"

namespace paralox::lab {

/// Every row in full. docs/compare.md gives the members.
std::string renderSurveyJson(const Survey& survey, const ViewOptions& options);

}  // namespace paralox::lab
