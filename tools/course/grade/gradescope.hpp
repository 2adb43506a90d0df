#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/course/grade/grader.hpp"

// Gradescope's formats, after docs/specs.md and docs/submission_metadata.md in gradescope/autograder_samples.
namespace paralox::course {

/// When students see their results. The default comes first.
std::vector<std::string> gradescopeVisibilities();

/// results.json, with a test for each exercise.
std::string renderGradescopeResults(const Pack& pack, const Grade& grade, const std::string& visibility);

/// The addresses of a submission's students, from submission_metadata.json. Throws `Unreadable`.
std::vector<std::string> gradescopeEmails(std::string_view metadata);

/// setup.sh and run_autograder, for a zip that also holds the program `paralox` and the folder `pack`.
Files gradescopeScripts(const std::string& visibility);

}  // namespace paralox::course
