#include "paralox/tools/course/platforms/class_export.hpp"

#include "paralox/tools/course/grade/seeds.hpp"
#include "paralox/tools/course/pack/unicode.hpp"
#include "paralox/tools/course/platforms/layout.hpp"
#include "paralox/tools/course/platforms/nesting.hpp"

namespace paralox::course {
namespace {

/// As when a student is in two groups. Both rows stay, since only the instructor can say which one counts.
void noteRepeatedStudents(std::vector<Submission>& submissions) {
  std::map<std::pair<std::string, std::string>, std::size_t> counts;
  for (const Submission& submission : submissions) {
    for (const Student& student : submission.students) ++counts[{student.platform, student.id}];
  }
  for (Submission& submission : submissions) {
    for (const Student& student : submission.students) {
      if (!student.id.empty() && counts[{student.platform, student.id}] > 1)
        submission.problems.push_back("Another submission has the ID " + student.id + " too.");
    }
  }
}

/// A folder that was added by hand may be more work of a student in the export, or that of a namesake.
void noteAddedNamesakes(std::vector<Submission>& submissions) {
  for (Submission& added : submissions) {
    if (added.isFromPlatform()) continue;
    for (const Submission& other : submissions) {
      if (!other.isFromPlatform() || !isNameOf(added.students.front().name, other)) continue;
      addOnce(added.problems,
              "The export has a student of this name too, in a row of their own. If they are one, put the "
              "files together and grade again.");
    }
  }
}

}  // namespace

ClassExport sortTopLevel(FileTree files, const std::string& name, const PackNames& names,
                         const Unpacker& unpack) {
  Sorting sorting(std::move(files));
  // The loosest patterns come last.
  takeGradescope(sorting);
  takeMoodle(sorting);
  takeBlackboard(sorting);
  takeCanvas(sorting, names, unpack);
  takeGitHubClassroom(sorting, composed(withoutArchiveEnding(name)));

  ClassExport sorted;
  for (const std::string& item : sorting.names()) {
    if (sorting.isContainer(item)) {
      // A folder beside an archive of its name is that archive unpacked, or more from the same student.
      const std::string student = sorting.file(item) != nullptr ? withoutArchiveEnding(item) : item;
      sorting.give(item, sorting.submission(student, {{student}}));
    } else {
      sorted.unassigned.push_back(item);
    }
  }
  for (auto& entry : sorting.submissions) sorted.submissions.push_back(std::move(entry.second));
  return sorted;
}

ClassExport sortByStudent(FileTree files, const std::string& name, const Pack& pack, const Unpacker& unpack) {
  const PackNames names(pack);
  ClassExport sorted =
      withInnerClassesOpened(sortTopLevel(std::move(files), name, names, unpack), pack, names, unpack);
  noteRepeatedStudents(sorted.submissions);
  noteAddedNamesakes(sorted.submissions);
  return sorted;
}

}  // namespace paralox::course
