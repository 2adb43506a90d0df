#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "paralox/tools/course/check/checker.hpp"

namespace paralox::course {

/// Says why, in a sentence.
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The files of a folder or an archive.
struct FileTree {
  std::vector<std::string> paths;  ///< Sorted, with `/` between folders.
  /// Gives the first `most` bytes of a file, or throws `Unreadable`.
  std::function<std::string(const std::string& path, std::size_t most)> read;
  std::vector<std::string> problems = {};  ///< Parts that could not be listed.
};

struct Submission {
  std::string name;
  std::vector<std::string> seeds;  ///< Those that it may use, if the pack's seeds are names; none means any.
  FileTree files;
};

struct Grade {
  std::string student;
  std::vector<Feedback> exercises = {};  ///< One for each of the pack's.
  /// For a person to look at: files that are missing, misnamed or unreadable, and seeds that are not its own.
  std::vector<std::string> problems = {};
  std::map<std::string, std::string> seeds = {};  ///< By exercise.

  [[nodiscard]] double score() const;
  [[nodiscard]] double points() const;
};

/// Grades submissions to one pack, which must outlive it. Any number of threads may share one.
class Grader {
 public:
  Grader(const Pack& pack, Depth depth);

  [[nodiscard]] Grade grade(const Submission& submission) const;

 private:
  const Pack& pack_;
  Depth depth_;
  std::deque<Checker> checkers_;
};

/// Notes it as a problem where students share a seed, as they do if one copied another's file.
void noteSharedSeeds(std::vector<Grade>& grades);

}  // namespace paralox::course
