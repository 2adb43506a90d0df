#pragma once

#include <string>
#include <vector>

#include "paralox/tools/course/grade/grader.hpp"
#include "paralox/tools/lab/screen.hpp"

// A class's grades. docs/grading.md describes each form.
namespace paralox::course {

/// A line for each student with the first few problems, and the mean.
std::string renderGrades(const std::vector<Grade>& grades, const lab::Screen& screen);
std::string renderGradesCsv(const Pack& pack, const std::vector<Grade>& grades);
std::string renderGradesJson(const Pack& pack, const std::vector<Grade>& grades);
/// A suite for each student, with a case for each exercise.
std::string renderGradesJunit(const std::vector<Grade>& grades);

}  // namespace paralox::course
