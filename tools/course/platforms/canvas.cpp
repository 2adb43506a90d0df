// Canvas's "Download Submissions", after lib/content_zipper.rb in instructure/canvas-lms. Each upload is a
// loose file, NAME[_LATE]_USER_UPLOAD_FILE, where NAME is the student's or group's sortable name in small
// letters with no spaces. A text or a link is NAME[_LATE]_USER_text.html or _link.html.
#include <range/v3/algorithm/all_of.hpp>

#include "paralox/tools/course/platforms/layout.hpp"

namespace paralox::course {
namespace {

struct CanvasFile {
  std::string item;
  Student student;
  bool isAnonymous = false;
  bool isLate = false;
  std::uint64_t upload = 0;
  std::string name;
};

std::vector<CanvasFile> canvasFilesIn(const Sorting& sorting) {
  // Under anonymous grading there is no name, and anon_CODE stands for the user.
  const NamePattern pattern(
      R"((?:(LATE_)?(anon_[A-Za-z0-9]+)|(.*?)(_LATE|[-_]late)?_(\d+))_(?:(\d{1,18})_(.+)|((?:text|link)\.html)))");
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

}  // namespace

void takeCanvas(Sorting& sorting) {
  const std::vector<CanvasFile> files = canvasFilesIn(sorting);
  if (!numbersAreIds(files)) return;
  for (const CanvasFile& file : files) {
    Submission& submission = sorting.submission("canvas/" + file.student.label(), {file.student});
    submission.isAnonymous = file.isAnonymous;
    if (file.isLate) addOnce(submission.notes, "Late.");
    sorting.give(file.item, submission, file.name, file.upload);
  }
}

}  // namespace paralox::course
