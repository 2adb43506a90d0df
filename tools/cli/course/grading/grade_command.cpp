#include <unistd.h>

#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/course/grading/grade_files.hpp"
#include "paralox/tools/cli/course/grading/submissions.hpp"
#include "paralox/tools/cli/course/packs.hpp"
#include "paralox/tools/cli/course/progress_bar.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/file_jobs.hpp"
#include "paralox/tools/course/grade/grade_formats.hpp"
#include "paralox/tools/course/grade/gradebooks.hpp"
#include "paralox/tools/course/grade/gradescope.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

bool liesIn(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  const fs::path route = fs::relative(fs::absolute(path), folder, ignored);
  return !route.empty() && route != "." && *route.begin() != ".." && !course::isClutter(route.string());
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
    options.value(
        "--results", "FILE", [this](const std::string& path) { results_ = path; },
        "With --single: keep Gradescope's results.json up to\ndate here, in case the grader is stopped");
    options.choice(
        "--visibility", "WHEN", course::gradescopeVisibilities(),
        [this](std::size_t index) { visibility_ = course::gradescopeVisibilities()[index]; },
        "For Gradescope: visible (default), after_due_date,\nafter_published or hidden");
  }

  int run(Console& console) override {
    if (!single_ && format_ == Format::Gradescope)
      refuse("A results.json is for one student. Add --single, or use --out for one each.");
    if (!single_ && (metadata_ || results_))
      refuse(std::string(metadata_ ? "--metadata" : "--results") +
             " is about one submission, so it needs --single.");
    const std::string& path = request.operands[1];
    if (!isTaken(path)) throw CommandError(kUnreadable, "There is no '" + path + "'.");
    if (out_ && !single_ && liesIn(*out_ / "feedback", path))
      refuse("--out can't be among the submissions, where it would be taken for a student.");

    const course::Pack pack = loadFullPack(request.operands[0]).pack;
    course::ClassExport work =
        single_ ? course::ClassExport{{loadSubmission(path, metadata_)}, {}} : loadClass(path, pack);
    for (const std::string& stray : work.unassigned) {
      console.complain("'" + (fs::path(path) / stray).string() +
                       "' is neither a folder nor an archive, and names no student, so it is not graded.");
    }
    const std::vector<course::Grade> grades = gradeAll(pack, work.submissions, console);

    if (results_) saveResults(pack, grades.front());
    const std::vector<std::string> written =
        out_ ? saveGrades(*out_, pack, grades, work.unassigned, visibility_) : std::vector<std::string>();
    console.write(render(pack, grades, work.unassigned));
    if (out_ && format_ == Format::Text)
      console.write("Wrote " + lab::listed(written) + " to " + lab::visible(out_->string()) + "\n");
    return 0;
  }

 private:
  enum class Format { Text, Csv, Json, Junit, Gradescope };

  void saveResults(const course::Pack& pack, const course::Grade& grade) const {
    saveFile(*results_, course::renderGradescopeResults(pack, grade, visibility_));
  }

  /// It uses the submissions' files up, so that only those being graded are unpacked in memory.
  std::vector<course::Grade> gradeAll(const course::Pack& pack, std::vector<course::Submission>& submissions,
                                      Console& console) const {
    const course::Grader grader(pack, explain_ ? course::Depth::Explanation : course::Depth::Verdict);
    course::Grader::Watcher watcher;
    // The reader of a stream takes the first results for the last, so it gets only those.
    if (results_ && !isStream(*results_))
      watcher = [&](const course::Grade& soFar) { saveResults(pack, soFar); };
    std::vector<std::string> labels;
    labels.reserve(submissions.size());
    for (const course::Submission& each : submissions) labels.push_back(each.students.front().label());

    FileJobs<course::Grade> jobs(labels, jobs_.value_or(0), [&](const std::string& label) {
      // Two students may have one label, so its place in the list says whose it is.
      course::Submission& submission = submissions[static_cast<std::size_t>(&label - labels.data())];
      Allowance allowance = Allowance::forHandIn();
      submission.files = withArchivesOpened(std::move(submission.files), allowance);
      course::Grade grade = grader.grade(submission, watcher);
      submission.files = course::FileTree();
      return grade;
    });
    const bool showsBar = screenOf(STDERR_FILENO).colour;
    std::vector<course::Grade> grades;
    for (std::size_t index = 0; index < labels.size(); ++index) {
      if (showsBar) console.writeError(progressBar(index, labels.size()) + " ");
      grades.push_back(jobs.await(index, console));
      if (showsBar) console.writeError("\r\x1b[K");
    }
    return course::gradesByStudent(submissions, std::move(grades));
  }

  [[nodiscard]] std::string render(const course::Pack& pack, const std::vector<course::Grade>& grades,
                                   const std::vector<std::string>& unassigned) const {
    switch (format_) {
      case Format::Text: break;
      case Format::Csv: return course::renderGradesCsv(pack, grades);
      case Format::Json: return course::renderGradesJson(pack, grades, unassigned);
      case Format::Junit: return course::renderGradesJunit(grades);
      case Format::Gradescope: return course::renderGradescopeResults(pack, grades.front(), visibility_);
    }
    return course::renderGrades(grades, unassigned, screenOf(STDOUT_FILENO));
  }

  std::optional<fs::path> out_;
  Format format_ = Format::Text;
  std::optional<std::uint64_t> jobs_;
  bool explain_ = false;
  bool single_ = false;
  std::optional<std::string> metadata_;
  std::optional<fs::path> results_;
  std::string visibility_ = course::gradescopeVisibilities().front();
};

}  // namespace

const CommandInfo kGradeCommand = {
    .name = "grade",
    .usage = "PACK SUBMISSIONS",
    .summary = "Grade a class's answers to a pack",
    .details =
        "SUBMISSIONS is a download from Canvas, Moodle, Blackboard, Gradescope or GitHub\n"
        "Classroom, zipped or unpacked, or holds a folder or archive for each student.\n"
        "An answer is found by its file's name, at any depth. One that is missing or\n"
        "unreadable is reported, and the rest are graded. The PACK 'builtin' is the\n"
        "course that comes with Paralox.",
    .fewestOperands = 2,
    .mostOperands = 2,
    .mostSpecs = 0,
    .make = makeCommand<GradeCommand>,
    .operands = "a pack and the submissions",
};

}  // namespace paralox::cli
