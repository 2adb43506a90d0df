#pragma once

#include <string>

#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/survey/report.hpp"

namespace paralox::lab {

/// For a terminal: one program's table with its blame, or else the matrix alone.
std::string renderSurvey(const Survey& survey, const ViewOptions& options, const Screen& screen);

/// For a handout: any matrix, and then the source, table and blame of each program that it marks.
Document surveyDocument(const Survey& survey, const ViewOptions& options);

}  // namespace paralox::lab
