#include "paralox/tools/cli/course/grading/submissions.hpp"

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>

#include "paralox/tools/cli/course/archives/archive_reader.hpp"
#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/course/workspace.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/course/grade/gradescope.hpp"

namespace paralox::cli {
namespace {

/// In the archive that `exercise zip` makes, the units' folders would be taken for students.
bool isAnswersZip(const course::ClassExport& sorted, const course::Pack& pack) {
  return ranges::all_of(sorted.submissions, [&](const course::Submission& submission) {
    return ranges::any_of(pack.exercises, [&](const course::Exercise& exercise) {
      return exercise.unit == submission.students.front().name &&
             ranges::count(submission.files, exercise.id + "/" + exercise.answerName(),
                           &course::TreeEntry::path) > 0;
    });
  });
}

course::FileTree unpackExport(const course::TreeEntry& archive) {
  Allowance allowance = Allowance::forClass();
  return readArchive(archive, allowance);
}

}  // namespace

course::ClassExport loadClass(const std::string& path, const course::Pack& pack) {
  const std::string oneStudents = "'" + path + "' looks like one student's work. Add --single to grade it.";
  if (Workspace::isAt(path)) refuse(oneStudents);
  try {
    course::ClassExport sorted =
        course::sortByStudent(openExport(path), submissionName(path), pack, unpackExport);
    if (sorted.submissions.empty()) {
      refuse("'" + path + "' holds no folder or archive, and is no platform's export. " +
             "For one student's files, add --single.");
    }
    if (isAnswersZip(sorted, pack)) refuse(oneStudents);
    return sorted;
  } catch (const course::Unreadable& error) {
    throw CommandError(kUnreadable, "Can't read '" + path + "': " + error.what());
  }
}

course::Submission loadSubmission(const std::string& path, const std::optional<std::string>& metadata) {
  course::Submission submission;
  try {
    if (metadata) submission.students = course::gradescopeStudents(readProgram(*metadata));
  } catch (const course::Unreadable& error) {
    throw CommandError(kUnreadable, "Can't read '" + *metadata + "': " + error.what());
  }
  // An instructor's trial on Gradescope has no students.
  submission.isAnonymous = metadata && submission.students.empty();
  if (submission.students.empty()) submission.students = {{submissionName(path)}};
  try {
    Allowance allowance = Allowance::forHandIn();
    submission.files = openTree(path, allowance);
  } catch (const course::Unreadable& error) {
    submission.files = {{.path = "", .flaw = error.what()}};
  }
  return submission;
}

}  // namespace paralox::cli
