#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/course/grade/grader.hpp"
#include "paralox/tools/lab/render/screen.hpp"

// A class's grades. docs/grading.md describes each form. `unassigned` are the files that are nobody's.
namespace paralox::course {

/// A line for each student with the first few problems, and the mean.
std::string renderGrades(const std::vector<Grade>& grades, const std::vector<std::string>& unassigned,
                         const lab::Screen& screen);
std::string renderGradesJson(const Pack& pack, const std::vector<Grade>& grades,
                             const std::vector<std::string>& unassigned);
/// A suite for each student, with a case for each exercise.
std::string renderGradesJunit(const std::vector<Grade>& grades);

/// Plain text to hand back to one student.
std::string renderStudentFeedback(const Pack& pack, const Grade& grade);

/// The students of a grades.json, in its order. None if it is something else.
std::vector<Student> studentsInGradesJson(std::string_view json);

}  // namespace paralox::course
