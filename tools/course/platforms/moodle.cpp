// Moodle's "Download all submissions", after mod/assign/classes/downloader.php in moodle/moodle. A student
// has a folder NAME_ID_assignsubmission_PLUGIN for each way of handing in, such as `file` and `onlinetext`.
// Before Moodle 4.1 that name ends in `_`. Without "Download submissions in folders", `_FILE` follows it.
#include <set>

#include "paralox/tools/course/platforms/layout.hpp"

namespace paralox::course {
namespace {

/// A member of a group is GROUP-NAME. Both may hold a `-`, so each one is tried that has a full name after
/// it.
std::vector<std::string> groupsAndMembersIn(const std::string& name) {
  std::vector<std::string> parts;
  for (std::size_t dash = name.find('-'); dash != std::string::npos; dash = name.find('-', dash + 1)) {
    if (name.find(' ', dash) != std::string::npos)
      parts.insert(parts.end(), {name.substr(0, dash), name.substr(dash + 1)});
  }
  return parts;
}

/// Under anonymous grading every student is called "Participant", in the instructor's language.
void markAnonymous(const std::set<Submission*>& submissions) {
  const NamePattern knownWord("Participante?|Teilnehmer.*|参加者");
  std::set<std::string> names;
  for (Submission* submission : submissions) {
    const std::string& name = submission->students.front().name;
    const std::string withoutGroup = name.substr(name.rfind('-') + 1);
    submission->isAnonymous = !knownWord.match(withoutGroup).empty();
    names.insert(withoutGroup);
  }
  // Two students may really share a full name.
  if (names.size() != 1 || submissions.size() < (names.begin()->find(' ') == std::string::npos ? 2U : 3U))
    return;
  for (Submission* submission : submissions) submission->isAnonymous = true;
}

}  // namespace

void takeMoodle(Sorting& sorting) {
  // Students who are in no group hand in together, with no ID.
  const NamePattern pattern(R"((.*?)(?:_(\d+))?_assignsubmission_[a-z0-9]+(?:_(.*))?)");
  std::set<Submission*> taken;
  for (const std::string& item : sorting.names()) {
    const std::vector<std::string> parts = pattern.match(item);
    if (parts.empty()) continue;
    const Student student = {parts[1], parts[2], "", "moodle"};
    Submission& submission =
        sorting.submission("moodle/" + (student.id.empty() ? student.name : student.id), {student});
    submission.aliases = groupsAndMembersIn(student.name);
    sorting.give(item, submission, parts[3]);
    taken.insert(&submission);
  }
  markAnonymous(taken);
}

}  // namespace paralox::course
