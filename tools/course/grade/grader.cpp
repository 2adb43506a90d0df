#include "paralox/tools/course/grade/grader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <set>

#include "paralox/tools/course/feedback/score.hpp"
#include "paralox/tools/course/grade/seeds.hpp"
#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/lab/render/sorting.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostNamed = 3;

/// "a, b, c and 4 others", where `first` are the first few of `total`.
std::string firstOfMany(std::vector<std::string> first, std::size_t total) {
  if (total > first.size()) first.push_back(lab::counted(total - first.size(), "other"));
  return lab::listed(first);
}

/// Gives the seed of an answer, in small letters. Throws `Unreadable` if it must be another.
std::optional<std::string> seedOf(const Pack& pack, const Exercise& exercise, const std::string& answer,
                                  const Submission& submission) {
  const std::optional<std::string> seed = seedIn(exercise, answer);
  if (!seed) return std::nullopt;
  if (!pack.seedsAreNames || submission.isAnonymous || isNameOf(*seed, submission)) return lowered(*seed);
  std::vector<std::string> allowed;
  for (const Student& student : submission.students) {
    for (const std::string& name : {student.name, student.id, student.email}) {
      if (!name.empty() && ranges::count(allowed, name) == 0) allowed.push_back(name);
    }
  }
  throw Unreadable(fmt::format("The seed in {} is '{}', and must be {}.", exercise.answerName(), *seed,
                               lab::listed(allowed, "or")));
}

double sumOf(const std::vector<Feedback>& exercises, double Feedback::*part) {
  double sum = 0;
  for (const Feedback& feedback : exercises) sum += feedback.*part;
  return sum;
}

void noteSharedSeeds(const std::vector<Submission>& submissions, std::vector<Grade>& grades) {
  std::map<std::string, std::set<std::size_t>> usersBySeed;
  for (std::size_t index = 0; index < grades.size(); ++index) {
    for (const auto& entry : grades[index].seeds) usersBySeed[entry.second].insert(index);
  }
  for (const auto& [seed, users] : usersBySeed) {
    // Two students of one name have each a right to it, and are not reported to one another.
    std::set<std::size_t> borrowers = users;
    std::erase_if(borrowers,
                  [&, &name = seed](std::size_t user) { return isNameOf(name, submissions[user]); });
    for (const std::size_t user : users) {
      const std::set<std::size_t>& sharers = borrowers.contains(user) ? users : borrowers;
      std::vector<std::string> others;
      for (auto other = sharers.begin(); other != sharers.end() && others.size() < kMostNamed; ++other) {
        if (*other != user) others.push_back(grades[*other].student.label());
      }
      if (others.empty()) continue;
      grades[user].sharedSeeds.push_back(
          fmt::format("The seed '{}' is also used by {}.", seed,
                      firstOfMany(others, sharers.size() - sharers.count(user))));
    }
  }
}

}  // namespace

double Grade::score() const { return roundedScore(sumOf(exercises, &Feedback::exactScore), points()); }
double Grade::points() const { return std::round(sumOf(exercises, &Feedback::points) * 100) / 100; }

std::vector<std::string> Grade::allProblems() const {
  std::vector<std::string> all = problems;
  all.insert(all.end(), sharedSeeds.begin(), sharedSeeds.end());
  return all;
}

Grader::Grader(const Pack& pack, Depth depth) : pack_(pack), depth_(depth), names_(pack) {
  for (const Exercise& exercise : pack.exercises) checkers_.emplace_back(exercise);
}

Grade Grader::grade(const Submission& submission, const Watcher& watcher) const {
  const AnswerFinder finder(names_, submission.files);
  Grade grade{.student = submission.students.front(),
              .problems = submission.problems,
              .notes = submission.notes,
              .unused = finder.strangers()};
  for (const TreeEntry& folder : submission.files) {
    if (folder.flaw.empty()) continue;
    const std::string what =
        folder.path.empty() ? "the submission" : "'" + folder.path.substr(0, folder.path.size() - 1) + "'";
    grade.problems.push_back("Can't read " + what + ": " + folder.flaw);
  }

  std::vector<std::string> superseded;
  for (std::size_t index = 0; index < checkers_.size(); ++index) {
    if (watcher) watcher(grade);
    const Exercise& exercise = pack_.exercises[index];
    FoundAnswer answer;
    try {
      answer = finder.answerTo(exercise);
      grade.files[exercise.id] = answer.path;
      grade.problems.insert(grade.problems.end(), answer.problems.begin(), answer.problems.end());
      superseded.insert(superseded.end(), answer.superseded.begin(), answer.superseded.end());
      if (const auto seed = seedOf(pack_, exercise, answer.text, submission))
        grade.seeds[exercise.id] = *seed;
      grade.exercises.push_back(checkers_[index].check(answer.text, depth_));
    } catch (const Unreadable& problem) {
      grade.problems.emplace_back(problem.what());
      grade.exercises.push_back(refusal(exercise, problem.what()));
    }
    // Beside an answer that passes, a file of a like name has cost nothing, and may be the student's own
    // test.
    if (answer.path.empty() || grade.exercises.back().passed) continue;
    for (const std::string& path : finder.misnamedRivals(exercise, answer))
      grade.problems.push_back(fmt::format("'{}' is graded. Is '{}' meant to be it?", answer.path, path));
  }
  if (!superseded.empty()) grade.notes.push_back("A later attempt replaces " + someOf(superseded) + ".");
  if (grade.files.empty() && !grade.unused.empty())
    grade.notes.push_back("Handed in, but no answer: " + someOf(grade.unused) + ".");
  return grade;
}

std::vector<Grade> gradesByStudent(const std::vector<Submission>& submissions, std::vector<Grade> grades) {
  noteSharedSeeds(submissions, grades);
  for (std::size_t index = 0; index < submissions.size(); ++index) {
    const std::vector<Student>& group = submissions[index].students;
    for (std::size_t member = 1; member < group.size(); ++member) {
      grades.push_back(grades[index]);
      grades.back().student = group[member];
    }
  }
  lab::stableSortBy(grades,
                    [](const Grade& grade) { return std::tie(grade.student.name, grade.student.id); });
  return grades;
}

std::string someOf(const std::vector<std::string>& paths) {
  std::vector<std::string> first;
  for (std::size_t index = 0; index < std::min(paths.size(), kMostNamed); ++index)
    first.push_back("'" + paths[index] + "'");
  return firstOfMany(first, paths.size());
}

}  // namespace paralox::course
