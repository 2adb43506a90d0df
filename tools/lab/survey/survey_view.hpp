#pragma once

#include <string>
#include <vector>

#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/survey/report.hpp"

namespace paralox::lab {

/// For each column, a letter that it shares with those that agree, and a word if it failed: "A", "B error".
std::vector<std::string> resultsOf(const Report& report);

/// For a terminal: one program's table with its blame, or else the matrix alone.
std::string renderSurvey(const Survey& survey, const ViewOptions& options, const Screen& screen);

/// For a handout: any matrix, and then the source, table and blame of each program that it marks.
Document surveyDocument(const Survey& survey, const ViewOptions& options);

}  // namespace paralox::lab
