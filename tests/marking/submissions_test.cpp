#include <algorithm>
#include <set>

#include "marking/small_pack.hpp"
#include "paralox/tools/course/grade/answer_finder.hpp"
#include "paralox/tools/course/platforms/class_export.hpp"
#include "support/catch.hpp"

namespace paralox::course {
namespace {

using sample::file;

FoundAnswer answerAmong(const FileTree& files) {
  return AnswerFinder(PackNames(sample::pack()), files).answerTo(*sample::pack().find("twice"));
}

TEST_CASE("an answer is found in any folder, and under a copy's number", "[submissions]") {
  for (const char* path : {"twice.lox", "a/b/twice.lox", "twice-1.lox", "twice (12).lox", "twice(2).lox"})
    CHECK(answerAmong({file("notes.txt"), file(path)}).path == path);
  for (const char* path : {"twice2.lox", "twice-.lox", "twice.lox.txt", "Twice.lox"})
    CHECK_THROWS_WITH(answerAmong({file(path)}), EndsWith("Is '" + std::string(path) + "' meant to be it?"));
}

TEST_CASE("the copy that is graded does not depend on the order of the files", "[submissions]") {
  // The best comes first: work before a starter, then the later upload, the usual place, the usual name.
  FileTree ranked = {file("late/twice.lox", "// 1", 2), file("sums/twice/twice.lox", "// 2", 1),
                     file("old/twice.lox", "// 3", 1), file("twice-1.lox", "// 4", 1),
                     file("twice.lox", sample::kStarter, 3)};
  const auto byPath = [](const TreeEntry& one, const TreeEntry& other) { return one.path < other.path; };
  for (; !ranked.empty(); ranked.erase(ranked.begin())) {
    FileTree files = ranked;
    std::sort(files.begin(), files.end(), byPath);
    do {
      REQUIRE(answerAmong(files).path == ranked.front().path);
    } while (std::next_permutation(files.begin(), files.end(), byPath));
  }
}

TEST_CASE("two copies with an equal claim must agree", "[submissions]") {
  CHECK(answerAmong({file("a/twice.lox", "//\n"), file("b/twice.lox", "//\r\n")}).problems.empty());
  CHECK_THROWS_WITH(answerAmong({file("a/twice.lox", "// 1"), file("b/twice.lox", "// 2")}),
                    EndsWith("Hand in only one."));
}

TEST_CASE("a handout is neither an answer nor a stranger", "[submissions]") {
  const FileTree files = {file("sums/twice/tests/one.lox"), file("sums/twice/lesson.md"), file("todo.md")};
  CHECK(AnswerFinder(PackNames(sample::pack()), files).strangers() == std::vector<std::string>{"todo.md"});
}

/// A line `platform|label|file` for each file of each student, and one with a `?` for each file that is
/// nobody's.
std::multiset<std::string> sortedExport(const FileTree& files, const std::string& name = "export.zip") {
  const ClassExport sorted =
      sortByStudent(files, name, sample::pack(), [](const TreeEntry&) { return FileTree{}; });
  std::multiset<std::string> lines;
  for (const Submission& submission : sorted.submissions) {
    for (const Student& student : submission.students) {
      for (const TreeEntry& entry : submission.files)
        lines.insert(student.platform + "|" + student.label() + "|" + entry.path);
    }
  }
  for (const std::string& path : sorted.unassigned) lines.insert("?" + path);
  return lines;
}

struct Download {
  FileTree files;
  std::multiset<std::string> expected;
};

std::vector<Download> downloads() {
  return {
      {{file("ada/twice.lox"), file("bob/twice.lox")}, {"|ada|twice.lox", "|bob|twice.lox"}},
      {{file("smithjo_11_501_twice.lox"), file("smithjo_LATE_12_502_my_2_notes.txt")},
       {"canvas|smithjo (11)|twice.lox", "canvas|smithjo (12)|my_2_notes.txt"}},
      {{file("Jo Smith_11_assignsubmission_file_/twice.lox"), file("Zoë_12_assignsubmission_file_twice.lox")},
       {"moodle|Jo Smith (11)|twice.lox", "moodle|Zoë (12)|twice.lox"}},
      {{file("HW_1_jo_s_attempt_2026-01-02-03-04-05.txt", "Name: Jo Smith (jo_s)\r\n"),
        file("HW_1_jo_s_attempt_2026-01-02-03-04-05_twice.lox"),
        file("HW_1_bob_attempt_2026-01-02-03-04-06_twice.lox")},
       {"blackboard|Jo Smith (jo_s)|twice.lox", "blackboard|bob|twice.lox"}},
      {{file("submission_7/twice.lox"), file("submission_metadata.yml",
                                             "submission_7:\n  :submitters:\n  - {':name': Ada, ':sid': "
                                             "'1'}\n  - {':name': Bob, ':sid': '2'}\n")},
       {"gradescope|Ada (1)|twice.lox", "gradescope|Bob (2)|twice.lox"}},
  };
}

TEST_CASE("each platform's files go to their students, in any order and inside any wrapper",
          "[submissions]") {
  for (Download& download : downloads()) {
    CHECK(sortedExport(download.files) == download.expected);
    std::reverse(download.files.begin(), download.files.end());
    CHECK(sortedExport(download.files) == download.expected);
    for (TreeEntry& entry : download.files) entry.path.insert(0, "Downloads/week 1/");
    CHECK(sortedExport(download.files) == download.expected);
  }
}

TEST_CASE("what an instructor adds to a download is never lost", "[submissions]") {
  for (Download& download : downloads()) {
    download.files.insert(download.files.end(), {file("eve/twice.lox"), file("README.txt")});
    download.expected.insert({"|eve|twice.lox", "?README.txt"});
    CHECK(sortedExport(download.files) == download.expected);
  }
}

TEST_CASE("a clone from GitHub Classroom is named for its login", "[submissions]") {
  CHECK(sortedExport({file("hw-1-ada/twice.lox"), file("hw-1-bob-b/twice.lox")}, "hw-1-submissions") ==
        std::multiset<std::string>{"github|ada|twice.lox", "github|bob-b|twice.lox"});
}

TEST_CASE("a date in a name is not taken for Canvas's numbers", "[submissions]") {
  CHECK(sortedExport({file("ada_2026_01_hw/twice.lox"), file("bob_2026_01_hw/twice.lox")}) ==
        std::multiset<std::string>{"|ada_2026_01_hw|twice.lox", "|bob_2026_01_hw|twice.lox"});
}

}  // namespace
}  // namespace paralox::course
