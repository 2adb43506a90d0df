#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "../commands.hpp"
#include "../file_jobs.hpp"
#include "../files.hpp"
#include "../status.hpp"
#include "file_tree.hpp"
#include "packs.hpp"
#include "paralox/tools/course/grade/grade_formats.hpp"
#include "paralox/tools/course/grade/gradescope.hpp"
#include "paralox/tools/lab/text.hpp"
#include "progress_bar.hpp"
#include "saving.hpp"
#include "workspace.hpp"
#include "zip.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

/// Each folder and zip archive in a folder, in order of name.
std::vector<std::string> submissionsIn(const std::string& folder, Console& console) {
  if (Workspace::isAt(folder) || isZipName(folder))
    refuse("'" + folder + "' looks like one student's work. Add --single to grade it.");
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (!isClutter(entry->path().filename())) paths.push_back(entry->path().string());
  }
  if (error) throw CommandError(kUnreadable, "Can't read '" + folder + "': " + error.message() + ".");
  std::ranges::sort(paths);

  std::erase_if(paths, [&](const std::string& path) {
    const bool isStray = fs::is_regular_file(path, error) && !isZipName(path);
    if (isStray) console.complain("'" + path + "' is neither a folder nor a zip archive, and is not graded.");
    return isStray;
  });
  if (paths.empty())
    refuse("'" + folder + "' holds no folder or zip archive. For one student's files, add --single.");
  return paths;
}

/// If a folder and an archive share a name, all keep their full names, so that no grade hides another.
std::map<std::string, std::string> pathsByStudent(const std::vector<std::string>& paths) {
  std::map<std::string, std::string> named;
  for (const std::string& path : paths) named[submissionName(path)] = path;
  if (named.size() == paths.size()) return named;
  named.clear();
  for (const std::string& path : paths) named[fs::path(path).filename().string()] = path;
  return named;
}

course::FileTree filesOrProblem(const std::string& path) {
  try {
    course::FileTree tree = openTree(path);
    // A learning platform gives each student a folder, with the archive that they uploaded in it.
    std::error_code ignored;
    const bool wrapsZip =
        tree.paths.size() == 1 && isZipName(tree.paths.front()) &&
        fs::is_regular_file(fs::symlink_status(fs::path(path) / tree.paths.front(), ignored));
    return wrapsZip ? openTree(fs::path(path) / tree.paths.front()) : tree;
  } catch (const course::Unreadable& error) {
    return {{}, nullptr, {std::string("Can't read the submission: ") + error.what()}};
  }
}

class GradeCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.value(
        "--out", "PATH", [this](const std::string& path) { out_ = path; },
        "Write every format into this folder");
    options.choice(
        "--format", "FORMAT", {"text", "csv", "json", "junit", "gradescope"},
        [this](std::size_t index) { format_ = static_cast<Format>(index); },
        "What to print: text (default), csv, json, junit,\nor with --single gradescope");
    options.count("--jobs", jobs_, "Submissions to grade at once (default: one a processor)");
    options.flag("--explain", explain_, "Add traces and counterexamples to the feedback");
    options.flag("--single", single_, "SUBMISSIONS is one student's folder or zip");
    options.value(
        "--metadata", "FILE", [this](const std::string& path) { metadata_ = path; },
        "With --single: Gradescope's submission_metadata.json");
    options.choice(
        "--visibility", "WHEN", course::gradescopeVisibilities(),
        [this](std::size_t index) { visibility_ = course::gradescopeVisibilities()[index]; },
        "For Gradescope: visible (default), after_due_date,\nafter_published or hidden");
  }

  int run(Console& console) override {
    if (!single_ && format_ == Format::Gradescope)
      refuse("A results.json is for one student. Add --single, or use --out for one each.");
    if (!single_ && metadata_) refuse("--metadata is about one submission, so it needs --single.");
    const std::string& submissions = request.operands[1];
    std::error_code ignored;
    if (out_ && !single_ && fs::equivalent(fs::weakly_canonical(*out_ / "..", ignored), submissions, ignored))
      refuse("--out can't be among the submissions, where it would be taken for a student.");
    if (!isTaken(submissions)) throw CommandError(kUnreadable, "There is no '" + submissions + "'.");

    const course::Pack pack = loadFullPack(request.operands[0]).pack;
    const std::vector<course::Grade> grades =
        gradeAll(pack, single_ ? std::vector{submissions} : submissionsIn(submissions, console), console);
    if (out_) save(pack, grades);
    console.write(render(pack, grades));
    if (out_ && format_ == Format::Text) {
      console.write("Wrote grades.csv, grades.json, junit.xml and gradescope/STUDENT/results.json to " +
                    lab::visible(out_->string()) + "\n");
    }
    return 0;
  }

 private:
  enum class Format { Text, Csv, Json, Junit, Gradescope };

  /// Empty without --metadata, and for an instructor's trial, which has no students.
  [[nodiscard]] std::vector<std::string> emails() const {
    try {
      return metadata_ ? course::gradescopeEmails(readProgram(*metadata_)) : std::vector<std::string>();
    } catch (const course::Unreadable& error) {
      throw CommandError(kUnreadable, "Can't read '" + *metadata_ + "': " + error.what());
    }
  }

  std::vector<course::Grade> gradeAll(const course::Pack& pack, const std::vector<std::string>& paths,
                                      Console& console) const {
    const course::Grader grader(pack, explain_ ? course::Depth::Explanation : course::Depth::Verdict);
    const std::map<std::string, std::string> pathOf = pathsByStudent(paths);
    const std::vector<std::string> addresses = emails();
    std::vector<std::string> students;
    students.reserve(pathOf.size());
    for (const auto& entry : pathOf) students.push_back(entry.first);
    FileJobs<course::Grade> jobs(students, jobs_.value_or(0), [&](const std::string& student) {
      const std::string& path = pathOf.at(student);
      return grader.grade(
          {student, metadata_ ? addresses : std::vector{submissionName(path)}, filesOrProblem(path)});
    });

    const bool showsBar = screenOf(STDERR_FILENO).colour;
    std::vector<course::Grade> grades;
    for (std::size_t index = 0; index < students.size(); ++index) {
      if (showsBar) console.writeError(progressBar(index, students.size()) + " ");
      grades.push_back(jobs.await(index, console));
      if (showsBar) console.writeError("\r\x1b[K");
    }
    course::noteSharedSeeds(grades);
    return grades;
  }

  [[nodiscard]] std::string render(const course::Pack& pack, const std::vector<course::Grade>& grades) const {
    switch (format_) {
      case Format::Text: break;
      case Format::Csv: return course::renderGradesCsv(pack, grades);
      case Format::Json: return course::renderGradesJson(pack, grades);
      case Format::Junit: return course::renderGradesJunit(grades);
      case Format::Gradescope: return course::renderGradescopeResults(pack, grades.front(), visibility_);
    }
    return course::renderGrades(grades, screenOf(STDOUT_FILENO));
  }

  void save(const course::Pack& pack, const std::vector<course::Grade>& grades) const {
    saveFile(*out_ / "grades.csv", course::renderGradesCsv(pack, grades));
    saveFile(*out_ / "grades.json", course::renderGradesJson(pack, grades));
    saveFile(*out_ / "junit.xml", course::renderGradesJunit(grades));
    for (const course::Grade& grade : grades) {
      saveFile(*out_ / "gradescope" / grade.student / "results.json",
               course::renderGradescopeResults(pack, grade, visibility_));
    }
  }

  std::optional<fs::path> out_;
  Format format_ = Format::Text;
  std::optional<std::uint64_t> jobs_;
  bool explain_ = false;
  bool single_ = false;
  std::optional<std::string> metadata_;
  std::string visibility_ = course::gradescopeVisibilities().front();
};

}  // namespace

const CommandInfo kGradeCommand = {
    .name = "grade",
    .usage = "PACK SUBMISSIONS",
    .summary = "Grade a class's answers to a pack",
    .details =
        "SUBMISSIONS holds a folder or zip archive for each student, named after them.\n"
        "An answer is found by its file's name, at any depth. One that is missing or\n"
        "unreadable is reported, and the rest are graded. The PACK 'builtin' is the\n"
        "course that comes with Paralox.",
    .fewestOperands = 2,
    .mostOperands = 2,
    .mostSpecs = 0,
    .make = makeCommand<GradeCommand>,
    .operands = "a pack and a folder of submissions",
};

}  // namespace paralox::cli
