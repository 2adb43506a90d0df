#include "paralox/tools/course/grade/grade_formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/tools/course/feedback/feedback_json.hpp"
#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/testing/verdict_formats.hpp"

namespace paralox::course {
namespace {

constexpr int kGradesFormat = 1;
constexpr std::size_t kMostProblemsShown = 3;
constexpr lab::Screen kFeedbackPage = {.width = 100};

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

lab::Json jsonOfGrade(const Grade& grade) {
  lab::Json exercises = lab::Json::array();
  for (const Feedback& feedback : grade.exercises) exercises.push_back(lab::toJson(feedback));
  return {{"student", grade.student.name},
          {"id", grade.student.id},
          {"email", grade.student.email},
          {"platform", grade.student.platform},
          {"score", grade.score()},
          {"points", grade.points()},
          {"problems", grade.allProblems()},
          {"notes", grade.notes},
          {"files", grade.files},
          {"unused", grade.unused},
          {"exercises", std::move(exercises)}};
}

std::string renderSentences(const std::vector<std::string>& sentences, const lab::Screen& screen,
                            lab::Tone tone, std::size_t indent) {
  std::string text;
  for (const std::string& sentence : sentences) text += lab::renderParagraph(sentence, screen, tone, indent);
  return text;
}

}  // namespace

std::string renderGrades(const std::vector<Grade>& grades, const std::vector<std::string>& unassigned,
                         const lab::Screen& screen) {
  std::size_t width = 0;
  for (const Grade& grade : grades)
    width = std::max(width, lab::widthOf(lab::visible(grade.student.label())));
  std::string text;
  double sum = 0;
  std::size_t troubled = 0;
  for (const Grade& grade : grades) {
    sum += grade.score();
    text += fmt::format("{}  {:7.2f} of {}\n", lab::padded(lab::visible(grade.student.label()), width),
                        grade.score(), scoreText(grade.points()));
    std::vector<std::string> problems = grade.allProblems();
    const std::size_t count = problems.size();
    troubled += count > 0 ? 1 : 0;
    if (count > kMostProblemsShown + 1) {
      problems.resize(kMostProblemsShown);
      problems.push_back("… and " + lab::counted(count - kMostProblemsShown, "more problem"));
    }
    text += renderSentences(grade.notes, screen, lab::Tone::Faint, 4) +
            renderSentences(problems, screen, lab::Tone::Notable, 4);
  }
  text += fmt::format("\n{}, {} with problems. The mean is {}.\n", lab::counted(grades.size(), "submission"),
                      troubled, scoreText(sum / static_cast<double>(grades.size())));
  if (unassigned.empty()) return text;
  return text + lab::renderParagraph("No student was found for " + someOf(unassigned) + ".", screen,
                                     lab::Tone::Notable);
}

std::string renderGradesJson(const Pack& pack, const std::vector<Grade>& grades,
                             const std::vector<std::string>& unassigned) {
  lab::Json students = lab::Json::array();
  for (const Grade& grade : grades) students.push_back(jsonOfGrade(grade));
  return lab::jsonText({{"format", kGradesFormat},
                        {"pack", pack.title},
                        {"students", std::move(students)},
                        {"unassigned", unassigned}});
}

std::string renderGradesJunit(const std::vector<Grade>& grades) {
  std::vector<lab::FileVerdicts> suites;
  for (const Grade& grade : grades) {
    suites.push_back({grade.student.label(), {}});
    for (const Feedback& feedback : grade.exercises) suites.back().verdicts.push_back(verdictOf(feedback));
  }
  return lab::renderJunit(suites);
}

std::string renderStudentFeedback(const Pack& pack, const Grade& grade) {
  std::vector<std::string> remarks = grade.notes;
  remarks.insert(remarks.end(), grade.problems.begin(), grade.problems.end());
  if (!grade.files.empty() && !grade.unused.empty())
    remarks.push_back("Not graded, since no exercise has such a name: " + someOf(grade.unused) + ".");
  std::string text =
      fmt::format("{}\n{}: {} of {} points\n{}{}", lab::visible(pack.title),
                  lab::visible(grade.student.label()), scoreText(grade.score()), scoreText(grade.points()),
                  remarks.empty() ? "" : "\n", renderSentences(remarks, kFeedbackPage, lab::Tone::Plain, 0));
  for (std::size_t index = 0; index < grade.exercises.size(); ++index) {
    const Exercise& exercise = pack.exercises[index];
    const Feedback& feedback = grade.exercises[index];
    const auto file = grade.files.find(exercise.id);
    const std::string heading = lab::visible(fmt::format(
        "{} ({}): {} of {}", exercise.title, file != grade.files.end() ? file->second : exercise.answerName(),
        scoreText(feedback.score), scoreText(feedback.points)));
    text += "\n" + heading + "\n" + std::string(std::min(lab::widthOf(heading), kFeedbackPage.width), '-') +
            "\n" + (feedback.passed ? feedback.summary + "\n" : renderFeedback(feedback, kFeedbackPage));
  }
  return text;
}

std::vector<Student> studentsInGradesJson(std::string_view json) {
  // The feedback lies deeper than this, and is most of the file.
  const auto isShallow = [](int depth, lab::Json::parse_event_t, lab::Json&) { return depth <= 3; };
  try {
    const lab::Json parsed = lab::Json::parse(json, isShallow);
    std::vector<Student> students;
    for (const lab::Json& row : parsed.at("students"))
      students.push_back({row.at("student").get<std::string>(), row.value("id", ""), row.value("email", ""),
                          row.value("platform", "")});
    return students;
  } catch (const lab::Json::exception&) {
    return {};
  }
}

}  // namespace paralox::course
