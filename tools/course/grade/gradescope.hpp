#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/course/grade/grader.hpp"

// Gradescope's formats, after docs/specs.md and docs/submission_metadata.md in gradescope/autograder_samples.
namespace paralox::course {

/// When students see their results. The default comes first.
std::vector<std::string> gradescopeVisibilities();

/// results.json, with a test for each exercise. A grade that is not complete gives the results that stand if
/// the grader is stopped now.
std::string renderGradescopeResults(const Pack& pack, const Grade& grade, const std::string& visibility);

/// A submission's students, from submission_metadata.json. Throws `Unreadable`.
std::vector<Student> gradescopeStudents(std::string_view metadata);

/// setup.sh and run_autograder, for a zip that also holds the program `paralox` and the folder `pack`.
/// `minutes` is the assignment's timeout.
Files gradescopeScripts(const std::string& visibility, std::uint64_t minutes);

}  // namespace paralox::course
