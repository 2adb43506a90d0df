#include "paralox/tools/course/grade/gradebooks.hpp"

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/lab/render/csv.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

using lab::markedAsUtf8;

/// On one line, for the platforms that import it.
std::string csvText(std::string_view raw) { return lab::csvField(lab::visible(raw)); }

std::string csvSentences(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) text += (text.empty() ? "" : " ") + sentence;
  return csvText(text);
}

bool hasIdOn(std::string_view platform, const Grade& grade) {
  return grade.student.platform == platform && !grade.student.id.empty();
}

}  // namespace

std::string renderGradesCsv(const Pack& pack, const std::vector<Grade>& grades) {
  const auto anyHas = [&](std::string Student::*part) {
    return ranges::any_of(grades, [&](const Grade& grade) { return !(grade.student.*part).empty(); });
  };
  const bool hasPlatform = anyHas(&Student::platform);
  const bool hasEmail = anyHas(&Student::email);

  std::string text = std::string("Student") + (hasPlatform ? ",ID" : "") + (hasEmail ? ",Email" : "");
  text += ",Score,Points";
  for (const Exercise& exercise : pack.exercises) text += "," + exercise.id;
  text += hasPlatform ? ",Problems,Notes\r\n" : ",Problems\r\n";
  for (const Grade& grade : grades) {
    text += csvText(grade.student.name);
    if (hasPlatform) text += "," + csvText(grade.student.id);
    if (hasEmail) text += "," + csvText(grade.student.email);
    text += "," + scoreText(grade.score()) + "," + scoreText(grade.points());
    for (const Feedback& feedback : grade.exercises) text += "," + scoreText(feedback.score);
    text += "," + csvSentences(grade.allProblems());
    if (hasPlatform) text += "," + csvSentences(grade.notes);
    text += "\r\n";
  }
  return markedAsUtf8(std::move(text));
}

std::string renderCanvasImport(const Pack& pack, const std::vector<Grade>& grades) {
  std::string rows;
  for (const Grade& grade : grades) {
    if (hasIdOn("canvas", grade))
      rows +=
          csvText(grade.student.name) + "," + grade.student.id + ",,,," + scoreText(grade.score()) + "\r\n";
  }
  if (rows.empty()) return "";
  // Canvas finds the student by the ID and the assignment by its title. The other columns must be there.
  return markedAsUtf8("Student,ID,SIS User ID,SIS Login ID,Section," + csvText(pack.title) +
                      "\r\nPoints Possible,,,,," + scoreText(grades.front().points()) + "\r\n" + rows);
}

std::string renderMoodleImport(const std::vector<Grade>& grades) {
  std::string rows;
  for (const Grade& grade : grades) {
    if (!hasIdOn("moodle", grade)) continue;
    rows += "Participant " + grade.student.id + "," + csvText(grade.student.name) + "," +
            scoreText(grade.score()) + "," + scoreText(grade.points()) + ",-\r\n";
  }
  if (rows.empty()) return "";
  // The date must be there. With none in it, Moodle replaces an earlier grade only if it is told to.
  return markedAsUtf8("Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\r\n" + rows);
}

}  // namespace paralox::course
