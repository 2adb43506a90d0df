#include "paralox/tools/course/platforms/class_export.hpp"

#include <algorithm>
#include <optional>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <set>

#include "paralox/tools/course/grade/answer_finder.hpp"
#include "paralox/tools/course/platforms/layout.hpp"

namespace paralox::course {
namespace {

constexpr int kMostWrappers = 8;

bool isFromPlatform(const Submission& submission) { return !submission.students.front().platform.empty(); }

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

/// Sorts by the names at the top, and looks no deeper.
ClassExport sortTopLevel(FileTree files, const std::string& name) {
  Sorting sorting(std::move(files));
  // The loosest patterns come last.
  takeGradescope(sorting);
  takeMoodle(sorting);
  takeBlackboard(sorting);
  takeCanvas(sorting);
  takeGitHubClassroom(sorting, withoutArchiveEnding(name));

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
  noteRepeatedStudents(sorted.submissions);
  return sorted;
}

/// An export often lies inside a folder or an archive with nothing else. That looks like a class of one
/// student, so this tells the two apart by what is inside.
class Unwrapper {
 public:
  /// `fewestStudents` is how many folders that answer one exercise make a class, and not one student's
  /// drafts.
  Unwrapper(const Pack& pack, const Unpacker& unpack, std::size_t fewestStudents)
      : pack_(pack), names_(pack), unpack_(unpack), fewestStudents_(fewestStudents) {}

  /// The class inside the only submission of `outer`, if there is one.
  [[nodiscard]] std::optional<ClassExport> classInside(const ClassExport& outer, int depth = 0) const {
    if (outer.submissions.size() != 1 || isFromPlatform(outer.submissions.front()) || depth == kMostWrappers)
      return std::nullopt;
    const std::string& name = outer.submissions.front().students.front().name;
    std::optional<ClassExport> inner = sortTopLevel(contentOf(outer.submissions.front()), name);
    if (isOneStudents(*inner)) return std::nullopt;
    if (!isClass(*inner)) inner = classInside(*inner, depth + 1);
    if (!inner) return std::nullopt;
    for (std::string& path : inner->unassigned) path.insert(0, name + "/");
    inner->unassigned.insert(inner->unassigned.end(), outer.unassigned.begin(), outer.unassigned.end());
    return inner;
  }

 private:
  /// With the archive that gave the submission its name opened in place.
  [[nodiscard]] FileTree contentOf(const Submission& wrapper) const {
    FileTree content;
    for (const TreeEntry& entry : wrapper.files) {
      if (!isArchiveName(entry.path) || withoutArchiveEnding(entry.path) != wrapper.students.front().name) {
        content.push_back(entry);
        continue;
      }
      try {
        for (TreeEntry& inner : unpack_(entry)) content.push_back(std::move(inner));
      } catch (const Unreadable&) {
        return {};  // It is then graded as a student's, and that names the cause.
      }
    }
    return content;
  }

  [[nodiscard]] bool isOneStudents(const ClassExport& sorted) const {
    const auto isAnswer = [&](const std::string& path) { return names_.answeredBy(path) != nullptr; };
    const auto isUnit = [&](const Submission& submission) {
      return ranges::count(pack_.units, submission.students.front().name, &Unit::id) > 0;
    };
    return ranges::any_of(sorted.unassigned, isAnswer) || ranges::any_of(sorted.submissions, isUnit);
  }

  [[nodiscard]] bool isClass(const ClassExport& sorted) const {
    if (ranges::any_of(sorted.submissions, isFromPlatform)) return true;
    std::map<const Exercise*, std::size_t> answerers;
    std::size_t mostAnswerers = 0;
    std::size_t archives = 0;
    for (const Submission& submission : sorted.submissions) {
      std::set<const Exercise*> answered;
      for (const TreeEntry& file : submission.files) answered.insert(names_.answeredBy(file.path));
      answered.erase(nullptr);
      for (const Exercise* exercise : answered)
        mostAnswerers = std::max(mostAnswerers, ++answerers[exercise]);
      if (answered.empty() && ranges::any_of(submission.files, isArchiveName, &TreeEntry::path)) ++archives;
    }
    return mostAnswerers + archives >= fewestStudents_;
  }

  const Pack& pack_;
  PackNames names_;
  const Unpacker& unpack_;
  std::size_t fewestStudents_;
};

}  // namespace

ClassExport sortByStudent(FileTree files, const std::string& name, const Pack& pack, const Unpacker& unpack) {
  ClassExport sorted = sortTopLevel(std::move(files), name);
  // Zipping a folder wraps it, so in an archive a wrapper is the likelier reading.
  std::optional<ClassExport> inner = Unwrapper(pack, unpack, isArchiveName(name) ? 2 : 3).classInside(sorted);
  return inner ? std::move(*inner) : std::move(sorted);
}

}  // namespace paralox::course
