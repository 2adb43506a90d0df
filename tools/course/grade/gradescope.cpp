#include "paralox/tools/course/grade/gradescope.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/lab/render/json.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

constexpr lab::Screen kResultsPage = {.width = 100};
/// The grader is stopped this long before Gradescope's timeout, which would discard its results.
constexpr std::uint64_t kSpareSeconds = 30;

// AUTOGRADER lets both scripts be tried in a folder other than /autograder.
constexpr std::string_view kSetupScript = R"sh(#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Nothing needs installing.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

chmod +x paralox
if ! ./paralox --version; then
  echo "This paralox does not run on this base image. Choose a newer image, or make the zip" >&2
  echo "again with --binary and a paralox that was built on a system like the image's." >&2
  exit 1
fi
./paralox pack verify pack
)sh";

constexpr std::string_view kRunScript = R"sh(#!/usr/bin/env bash
# Gradescope copies this to /autograder, and runs it for each submission.
set -euo pipefail
cd "${{AUTOGRADER:-/autograder}}"

# There is a valid results.json from here on, whatever ends this script. paralox replaces it in one step
# after each exercise.
mkdir -p results
cat > results/first.json <<'JSON'
{{"score": 0, "output": "The grader failed before it began. Please tell your instructor.",
 "output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}}
JSON
mv results/first.json results/results.json

# Gradescope gives no marks for a run that reaches its timeout, so this one ends before that.
timeout --kill-after=5 {seconds} source/paralox grade source/pack submission --single \
  --metadata submission_metadata.json --explain --visibility {visibility} --results results/results.json ||
  echo "paralox ended with status $?. The results are those that it had by then."
rm -f results/.paralox-*.part
)sh";

/// Stands in for an exercise that the grader has not finished.
Feedback notGraded(const Exercise& exercise, bool isUnderWay) {
  return refusal(exercise, isUnderWay ? "The grader ran out of time or memory on this answer."
                                      : "The grader was stopped before it came to this answer.");
}

}  // namespace

std::vector<std::string> gradescopeVisibilities() {
  return {"visible", "after_due_date", "after_published", "hidden"};
}

std::string renderGradescopeResults(const Pack& pack, const Grade& grade, const std::string& visibility) {
  lab::Json tests = lab::Json::array();
  const std::size_t done = grade.exercises.size();
  std::size_t inUnit = 0;
  for (std::size_t index = 0; index < pack.exercises.size(); ++index) {
    const Exercise& exercise = pack.exercises[index];
    const Feedback feedback = index < done ? grade.exercises[index] : notGraded(exercise, index == done);
    const auto unit = ranges::find(pack.units, exercise.unit, &Unit::id) - pack.units.begin();
    inUnit = index > 0 && pack.exercises[index - 1].unit == exercise.unit ? inUnit + 1 : 1;
    tests.push_back({{"score", feedback.score},
                     {"max_score", feedback.points},
                     {"status", feedback.passed ? "passed" : "failed"},
                     {"name", exercise.title + " (" + exercise.answerName() + ")"},
                     {"number", fmt::format("{}.{}", unit + 1, inUnit)},
                     {"output", renderFeedback(feedback, kResultsPage)},
                     {"tags", lab::Json::array({exercise.unit})},
                     {"visibility", visibility}});
  }
  std::string problems;
  if (done < pack.exercises.size()) {
    problems = fmt::format(
        "The grader ran out of time or memory on {}, so it and the exercises after it have no marks. "
        "Correct that file or leave it out, and submit again.\n",
        pack.exercises[done].answerName());
  }
  for (const std::string& problem : grade.problems) problems += lab::visible(problem) + "\n";
  // The top-level output would otherwise be read as HTML.
  return lab::jsonText({{"score", grade.score()},
                        {"output", problems.empty() ? "Every file was found and read.\n" : problems},
                        {"output_format", "text"},
                        {"test_output_format", "text"},
                        {"test_name_format", "text"},
                        {"visibility", visibility},
                        {"stdout_visibility", "hidden"},
                        {"tests", std::move(tests)}},
                       2);
}

std::vector<Student> gradescopeStudents(std::string_view metadata) {
  try {
    const lab::Json parsed = lab::Json::parse(metadata);
    std::vector<Student> students;
    for (const lab::Json& user : parsed.at("users")) {
      const auto email = user.at("email").get<std::string>();
      const auto textOr = [&](const char* key, const std::string& otherwise) {
        return user.contains(key) && user.at(key).is_string() ? user.at(key).get<std::string>() : otherwise;
      };
      students.push_back({textOr("name", email), textOr("sid", email), email, "gradescope"});
    }
    return students;
  } catch (const lab::Json::exception& error) {
    throw Unreadable(std::string("It is not Gradescope's metadata: ") + error.what());
  }
}

Files gradescopeScripts(const std::string& visibility, std::uint64_t minutes) {
  return {{"setup.sh", std::string(kSetupScript)},
          {"run_autograder", fmt::format(kRunScript, fmt::arg("visibility", visibility),
                                         fmt::arg("seconds", minutes * 60 - kSpareSeconds))}};
}

}  // namespace paralox::course
