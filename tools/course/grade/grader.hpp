#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "paralox/tools/course/check/checker.hpp"
#include "paralox/tools/course/grade/answer_finder.hpp"
#include "paralox/tools/course/grade/submission.hpp"

namespace paralox::course {

/// One row of a gradebook.
struct Grade {
  Student student;
  std::vector<Feedback> exercises = {};  ///< One for each of the pack's.
  /// For a person to look at: files that are missing, misnamed or unreadable, and seeds that are not its own.
  std::vector<std::string> problems = {};
  /// Problems too, but they name other students, so only the instructor is shown them.
  std::vector<std::string> sharedSeeds = {};
  std::vector<std::string> notes = {};            ///< Facts that need no action: lateness, a group.
  std::vector<std::string> unused = {};           ///< Files that are neither answers nor handouts.
  std::map<std::string, std::string> files = {};  ///< The one that was graded, by exercise.
  std::map<std::string, std::string> seeds = {};  ///< By exercise.

  [[nodiscard]] double score() const;
  [[nodiscard]] double points() const;
  [[nodiscard]] std::vector<std::string> allProblems() const;
};

/// Grades submissions to one pack, which must outlive it. Any number of threads may share one.
class Grader {
 public:
  /// Is shown the grade so far, which lacks the exercises that are still to come.
  using Watcher = std::function<void(const Grade&)>;

  Grader(const Pack& pack, Depth depth);

  /// Takes a submission whose archives have been opened. `watcher` is called before each exercise.
  [[nodiscard]] Grade grade(const Submission& submission, const Watcher& watcher = {}) const;

 private:
  const Pack& pack_;
  Depth depth_;
  PackNames names_;
  std::deque<Checker> checkers_;
};

/// Turns the grade of each submission into one for each of its students, in order of name. Notes where
/// submissions share a seed, as they do if one student copied another's file.
std::vector<Grade> gradesByStudent(const std::vector<Submission>& submissions, std::vector<Grade> grades);

/// The first few, in quotes, and how many more there are.
std::string someOf(const std::vector<std::string>& paths);

}  // namespace paralox::course
