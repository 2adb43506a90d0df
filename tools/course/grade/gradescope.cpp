#include "paralox/tools/course/grade/gradescope.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/lab/json.hpp"
#include "paralox/tools/lab/text.hpp"

namespace paralox::course {
namespace {

constexpr lab::Screen kResultsPage = {.width = 100};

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

mkdir -p results
source/paralox grade source/pack submission --single --metadata submission_metadata.json \
  --explain --format gradescope --visibility {} > results/results.json
)sh";

}  // namespace

std::vector<std::string> gradescopeVisibilities() {
  return {"visible", "after_due_date", "after_published", "hidden"};
}

std::string renderGradescopeResults(const Pack& pack, const Grade& grade, const std::string& visibility) {
  lab::Json tests = lab::Json::array();
  std::size_t inUnit = 0;
  for (std::size_t index = 0; index < pack.exercises.size(); ++index) {
    const Exercise& exercise = pack.exercises[index];
    const Feedback& feedback = grade.exercises[index];
    const auto unit = std::ranges::find(pack.units, exercise.unit, &Unit::id) - pack.units.begin();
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

std::vector<std::string> gradescopeEmails(std::string_view metadata) {
  try {
    const lab::Json parsed = lab::Json::parse(metadata);
    std::vector<std::string> emails;
    for (const lab::Json& user : parsed.at("users")) emails.push_back(user.at("email").get<std::string>());
    return emails;
  } catch (const lab::Json::exception& error) {
    throw Unreadable(std::string("It is not Gradescope's metadata: ") + error.what());
  }
}

Files gradescopeScripts(const std::string& visibility) {
  return {{"setup.sh", std::string(kSetupScript)}, {"run_autograder", fmt::format(kRunScript, visibility)}};
}

}  // namespace paralox::course
