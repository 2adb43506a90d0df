// Canvas's "Download Submissions", after lib/content_zipper.rb in instructure/canvas-lms. Each upload is a
// loose file, NAME[_LATE]_USER_UPLOAD_FILE, where NAME is the student's or group's sortable name in small
// letters with no spaces. A text or a link is NAME[_LATE]_USER_text.html or _link.html.
//
// People name their own files in this way too, so the layout is used only if the export as a whole fits it.
#include <cmath>
#include <optional>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count_if.hpp>
#include <range/v3/algorithm/sort.hpp>
#include <set>

#include "paralox/tools/course/platforms/layout.hpp"

namespace paralox::course {
namespace {

struct CanvasFile {
  std::string item;
  Student student;
  bool isAnonymous = false;
  bool isLate = false;
  std::uint64_t upload = 0;  ///< Is 0 for a text or a link.
  std::string name;
  std::string doubt = {};  ///< A problem, if the name may mean another student.
};

/// In `team_3_112_9012_adder.lox` the user is 3 if the file was `9012_adder.lox`, and 112 if the group is
/// `team_3`. This gives the second reading, if there is one.
std::optional<CanvasFile> withNumberInName(const CanvasFile& file) {
  static const NamePattern pattern(R"(([1-9]\d{0,17})_(.+)|(?:text|link)\.html)");
  const std::vector<std::string> parts = pattern.match(file.name);
  if (parts.empty() || file.isAnonymous || file.isLate || file.upload == 0) return std::nullopt;
  return CanvasFile{
      .item = file.item,
      .student = {file.student.name + "_" + file.student.id, std::to_string(file.upload), "", "canvas"},
      .upload = parts[1].empty() ? 0 : std::stoull(parts[1]),
      .name = parts[1].empty() ? file.name : parts[2]};
}

/// Canvas numbers all uploads in order, so those of one assignment are near each other. The files that have
/// only one reading say where.
void chooseReadings(std::vector<CanvasFile>& files) {
  std::set<std::string> known;
  std::vector<std::uint64_t> uploads;
  for (const CanvasFile& file : files) {
    if (withNumberInName(file)) continue;
    known.insert(file.student.label());
    if (file.upload != 0) uploads.push_back(file.upload);
  }
  ranges::sort(uploads);
  const auto distance = [&](const CanvasFile& file) {
    return std::abs(
        std::log(static_cast<double>(file.upload) / static_cast<double>(uploads[uploads.size() / 2])));
  };
  for (CanvasFile& file : files) {
    std::optional<CanvasFile> other = withNumberInName(file);
    if (!other || known.contains(file.student.label())) continue;
    if (known.contains(other->student.label())) {
      file = *other;
    } else if (!uploads.empty() && other->upload != 0) {
      if (distance(*other) < distance(file)) file = *other;
    } else {
      // A group's number is short, and a site has more uploads than users.
      if (file.student.id.size() <= 2 && (other->upload == 0 || other->upload > file.upload))
        std::swap(file, *other);
      file.doubt = "Check the ID: the name of the file could also mean " + other->student.label() + ".";
    }
  }
}

std::vector<CanvasFile> canvasFilesIn(const Sorting& sorting) {
  // Under anonymous grading there is no name, and anon_CODE stands for the user.
  const NamePattern pattern(
      R"((?:(LATE_)?(anon_[A-Za-z0-9]+)|(.*?)(_LATE|[-_]late)?_([1-9]\d*))_(?:([1-9]\d{0,17})_(.+)|((?:text|link)\.html)))");
  std::vector<CanvasFile> files;
  for (const std::string& item : sorting.names()) {
    const std::vector<std::string> parts = pattern.match(item);
    if (parts.empty()) continue;
    files.push_back({.item = item,
                     .student = {parts[2] + parts[3], parts[5], "", "canvas"},
                     .isAnonymous = !parts[2].empty(),
                     .isLate = !parts[1].empty() || !parts[4].empty(),
                     .upload = parts[6].empty() ? 0 : std::stoull(parts[6]),
                     .name = parts[7] + parts[8]});
  }
  chooseReadings(files);
  return files;
}

/// `ada_2026_01_hw.zip` and `bob_2026_01_hw.zip` fit the pattern, but Canvas gives no two people one number.
bool numbersAreIds(const std::vector<CanvasFile>& files) {
  std::map<std::string, std::string> nameById;
  return ranges::all_of(files, [&](const CanvasFile& file) {
    const Student& student = file.student;
    return file.isAnonymous || nameById.try_emplace(student.id, student.name).first->second == student.name;
  });
}

/// Whether these archives, which the layout gives to one student, are more likely one each of several
/// students.
bool areSeveralStudents(const std::vector<const CanvasFile*>& archives, const Sorting& sorting,
                        const PackNames& names, const Unpacker& unpack) {
  std::multiset<std::string> titles;
  for (const CanvasFile* archive : archives) titles.insert(archive->name);
  const auto isCopy = [&](const std::string& title) { return titles.contains(withoutCopyNumber(title)); };
  if (titles.size() < 2 || titles.count("answers.zip") == 1 || ranges::any_of(titles, isCopy)) return false;

  std::map<const Exercise*, const CanvasFile*> answeredIn;
  for (const CanvasFile* archive : archives) {
    try {
      for (const TreeEntry& entry : unpack(*sorting.file(archive->item))) {
        // An archive further in may answer anything, and stands here as no exercise.
        const Exercise* exercise = names.answeredBy(entry.path);
        if ((exercise != nullptr || isArchiveName(entry.path)) &&
            answeredIn.try_emplace(exercise, archive).first->second != archive)
          return true;
      }
    } catch (const Unreadable&) {
      return true;  // In a row of its own, the damage can't be overlooked.
    }
  }
  return false;
}

/// `lab_3_12345_ada.zip` and `lab_3_67890_bob.zip` fit the pattern too, as two files of the student `lab`.
bool mergesStudents(const std::vector<CanvasFile>& files, const Sorting& sorting, const PackNames& names,
                    const Unpacker& unpack) {
  std::map<std::string, std::vector<const CanvasFile*>> archivesByStudent;
  for (const CanvasFile& file : files) {
    if (sorting.file(file.item) != nullptr && isArchiveName(file.name))
      archivesByStudent[file.student.label()].push_back(&file);
  }
  const auto several = ranges::count_if(archivesByStudent, [&](const auto& student) {
    return areSeveralStudents(student.second, sorting, names, unpack);
  });
  return several > 0 && 2 * static_cast<std::size_t>(several) >= archivesByStudent.size();
}

}  // namespace

void takeCanvas(Sorting& sorting, const PackNames& names, const Unpacker& unpack) {
  std::vector<CanvasFile> files = canvasFilesIn(sorting);
  // Canvas makes no folders. One beside an archive of its name is that archive unpacked.
  std::set<std::string> unpacked;
  for (const CanvasFile& file : files) {
    if (sorting.file(file.item) != nullptr) unpacked.insert(withoutArchiveEnding(file.item));
  }
  const auto isFolder = [&](const CanvasFile& file) {
    return sorting.file(file.item) == nullptr && !unpacked.contains(file.item);
  };
  const bool hasFolders = std::erase_if(files, isFolder) > 0;
  const bool isSurelyCanvas = ranges::any_of(files, [&](const CanvasFile& file) {
    return file.isLate || file.isAnonymous || file.upload == 0 || names.answeredBy(file.name) != nullptr;
  });
  if (!numbersAreIds(files) ||
      (!isSurelyCanvas && (hasFolders || mergesStudents(files, sorting, names, unpack))))
    return;

  for (const CanvasFile& file : files) {
    Submission& submission = sorting.submission("canvas/" + file.student.label(), {file.student});
    submission.isAnonymous = file.isAnonymous;
    if (file.isLate) addOnce(submission.notes, "Late.");
    if (!file.doubt.empty()) addOnce(submission.problems, file.doubt);
    // The export has only a student's last attempt.
    sorting.give(file.item, submission, file.name, {.file = file.upload});
  }
}

}  // namespace paralox::course
