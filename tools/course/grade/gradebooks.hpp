#pragma once

#include <string>
#include <vector>

#include "paralox/tools/course/grade/grader.hpp"

// A class's grades as CSV: for a spreadsheet, and for the platforms that import it.
namespace paralox::course {

/// A column for each exercise. There are columns for IDs, addresses and notes if there is a platform.
std::string renderGradesCsv(const Pack& pack, const std::vector<Grade>& grades);

// Each of these has only the students who have an ID on that platform, since another platform's number
// could be somebody else's. It is empty if there are none.

/// For Grades > Import, after lib/gradebook_importer.rb in instructure/canvas-lms.
std::string renderCanvasImport(const Pack& pack, const std::vector<Grade>& grades);
/// A grading worksheet, after mod/assign/feedback/offline/importgradeslib.php in moodle/moodle.
std::string renderMoodleImport(const std::vector<Grade>& grades);

}  // namespace paralox::course
