#include "paralox/tools/cli/course/grading/grade_files.hpp"

#include <set>

#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/course/grade/grade_formats.hpp"
#include "paralox/tools/course/grade/gradebooks.hpp"
#include "paralox/tools/course/grade/gradescope.hpp"
#include "paralox/tools/course/pack/comments.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

/// Leaves room for a number and an ending in the 255 bytes that file systems allow.
constexpr std::size_t kLongestStem = 240;

/// A name for each student's files. No two are alike, even where capitals don't count, and none is a path.
std::vector<std::string> fileStemsOf(const std::vector<course::Student>& students) {
  std::vector<std::string> stems;
  std::set<std::string> taken;
  for (const course::Student& student : students) {
    std::string stem = student.label() == student.name ? student.name : student.name + "_" + student.id;
    for (char& letter : stem) {
      if (letter == '/' || static_cast<unsigned char>(letter) < ' ') letter = '_';
    }
    if (stem.empty() || stem.starts_with('.')) stem.insert(0, "_");
    std::size_t end = std::min(stem.size(), kLongestStem);
    while (end > 1 && (static_cast<unsigned char>(stem[end]) & 0xC0U) == 0x80U) --end;  // Whole characters.
    stem.resize(end);
    stems.push_back(stem);
    for (int number = 2; !taken.insert(course::lowered(stems.back())).second; ++number)
      stems.back() = stem + "_" + std::to_string(number);
  }
  return stems;
}

fs::path feedbackPath(const fs::path& folder, const std::string& stem) {
  return folder / "feedback" / (stem + ".txt");
}

fs::path resultsPath(const fs::path& folder, const std::string& stem) {
  return folder / "gradescope" / stem / "results.json";
}

/// The earlier grades.json says whose files there are. Anything else in the folder is the user's, and stays.
void removeEarlierGrades(const fs::path& folder, Transaction& files) {
  try {
    const std::string earlier = readPlainFile(folder / "grades.json", SIZE_MAX);
    for (const std::string& stem : fileStemsOf(course::studentsInGradesJson(earlier))) {
      files.remove(feedbackPath(folder, stem));
      files.remove(resultsPath(folder, stem));
    }
  } catch (const course::Unreadable&) {
    // There was no earlier run.
  }
}

}  // namespace

std::vector<std::string> saveGrades(const fs::path& folder, const course::Pack& pack,
                                    const std::vector<course::Grade>& grades,
                                    const std::vector<std::string>& unassigned,
                                    const std::string& visibility) {
  Transaction files;
  removeEarlierGrades(folder, files);
  std::vector<std::string> names;
  const auto put = [&](const std::string& name, std::string text) {
    if (text.empty()) return files.remove(folder / name);
    files.write(folder / name, std::move(text));
    names.push_back(name);
  };
  put("grades.csv", course::renderGradesCsv(pack, grades));
  put("canvas-import.csv", course::renderCanvasImport(pack, grades));
  put("moodle-import.csv", course::renderMoodleImport(grades));
  put("grades.json", course::renderGradesJson(pack, grades, unassigned));
  put("junit.xml", course::renderGradesJunit(grades));

  std::vector<course::Student> students;
  students.reserve(grades.size());
  for (const course::Grade& grade : grades) students.push_back(grade.student);
  const std::vector<std::string> stems = fileStemsOf(students);
  for (std::size_t index = 0; index < grades.size(); ++index) {
    files.write(feedbackPath(folder, stems[index]), course::renderStudentFeedback(pack, grades[index]));
    files.write(resultsPath(folder, stems[index]),
                course::renderGradescopeResults(pack, grades[index], visibility));
  }
  files.commit();
  names.insert(names.end(), {feedbackPath("", "STUDENT").string(), resultsPath("", "STUDENT").string()});
  return names;
}

}  // namespace paralox::cli
