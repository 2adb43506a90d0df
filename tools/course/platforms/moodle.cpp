// Moodle's "Download all submissions", after mod/assign/classes/downloader.php in moodle/moodle. A student
// has a folder NAME_ID_assignsubmission_PLUGIN for each way of handing in, such as `file` and `onlinetext`.
// Before Moodle 4.1 that name ends in `_`. Without "Download submissions in folders", `_FILE` follows it.
#include "paralox/tools/course/platforms/layout.hpp"

namespace paralox::course {

void takeMoodle(Sorting& sorting) {
  // Students who are in no group hand in together, with no ID.
  const NamePattern pattern(R"((.*?)(?:_(\d+))?_assignsubmission_[a-z0-9]+(?:_(.*))?)");
  for (const std::string& item : sorting.names()) {
    const std::vector<std::string> parts = pattern.match(item);
    if (parts.empty()) continue;
    const Student student = {parts[1], parts[2], "", "moodle"};
    Submission& submission =
        sorting.submission("moodle/" + (student.id.empty() ? student.name : student.id), {student});
    submission.isAnonymous = student.name == "Participant";
    sorting.give(item, submission, parts[3]);
  }
}

}  // namespace paralox::course
