#include "paralox/tools/course/grade/grade_formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/tools/course/feedback/feedback_json.hpp"
#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/lab/grid.hpp"
#include "paralox/tools/lab/text.hpp"
#include "paralox/tools/lab/verdict_formats.hpp"

namespace paralox::course {
namespace {

constexpr int kGradesFormat = 1;
constexpr std::size_t kMostProblemsShown = 3;

/// Quoted as RFC 4180 says. A spreadsheet would run text that starts like a formula, so that gets a `'`.
std::string csvText(std::string_view raw) {
  std::string text = lab::visible(raw);
  if (lab::trimmed(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + "\"";
}

lab::Verdict verdictOf(const Feedback& feedback) {
  lab::Verdict verdict{feedback.exercise, {}};
  if (feedback.passed) return verdict;
  const auto add = [&](std::string label, const std::string& text) {
    verdict.mismatches.push_back({lab::Mismatch::Side::Actual, 0, std::move(label), text});
  };
  add(fmt::format("scored {} of {}:", scoreText(feedback.score), scoreText(feedback.points)),
      feedback.summary);
  for (const Check& check : feedback.checks) {
    if (!check.passed) add("failed", check.name);
  }
  return verdict;
}

}  // namespace

std::string renderGrades(const std::vector<Grade>& grades, const lab::Screen& screen) {
  std::size_t width = 0;
  for (const Grade& grade : grades) width = std::max(width, lab::widthOf(lab::visible(grade.student)));
  std::string text;
  double sum = 0;
  for (const Grade& grade : grades) {
    sum += grade.score();
    text += fmt::format("{}  {:7.2f} of {}\n", lab::padded(lab::visible(grade.student), width), grade.score(),
                        scoreText(grade.points()));
    std::vector<std::string> problems = grade.problems;
    if (problems.size() > kMostProblemsShown + 1) {
      problems.resize(kMostProblemsShown);
      problems.push_back("… and " + lab::counted(grade.problems.size() - kMostProblemsShown, "more problem"));
    }
    for (const std::string& problem : problems)
      text += lab::renderParagraph(problem, screen, lab::Tone::Notable, 4);
  }
  const auto troubled =
      std::ranges::count_if(grades, [](const Grade& grade) { return !grade.problems.empty(); });
  return text + fmt::format("\n{}, {} with problems. The mean is {}.\n",
                            lab::counted(grades.size(), "submission"), troubled,
                            scoreText(sum / static_cast<double>(grades.size())));
}

std::string renderGradesCsv(const Pack& pack, const std::vector<Grade>& grades) {
  std::string text = "Student,Score,Points";
  for (const Exercise& exercise : pack.exercises) text += "," + exercise.id;
  text += ",Problems\r\n";
  for (const Grade& grade : grades) {
    text += csvText(grade.student) + "," + scoreText(grade.score()) + "," + scoreText(grade.points());
    for (const Feedback& feedback : grade.exercises) text += "," + scoreText(feedback.score);
    text += "," + csvText(fmt::format("{}", fmt::join(grade.problems, " "))) + "\r\n";
  }
  return text;
}

std::string renderGradesJson(const Pack& pack, const std::vector<Grade>& grades) {
  lab::Json students = lab::Json::array();
  for (const Grade& grade : grades) {
    lab::Json exercises = lab::Json::array();
    for (const Feedback& feedback : grade.exercises) exercises.push_back(jsonOf(feedback));
    students.push_back({{"student", grade.student},
                        {"score", grade.score()},
                        {"points", grade.points()},
                        {"problems", grade.problems},
                        {"exercises", std::move(exercises)}});
  }
  return lab::jsonText({{"format", kGradesFormat}, {"pack", pack.title}, {"students", std::move(students)}});
}

std::string renderGradesJunit(const std::vector<Grade>& grades) {
  std::vector<lab::FileVerdicts> suites;
  for (const Grade& grade : grades) {
    suites.push_back({grade.student, {}});
    for (const Feedback& feedback : grade.exercises) suites.back().verdicts.push_back(verdictOf(feedback));
  }
  return lab::renderJunit(suites);
}

}  // namespace paralox::course
