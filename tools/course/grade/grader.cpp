#include "paralox/tools/course/grade/grader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "paralox/core/suggestion.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/feedback/score.hpp"
#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/lab/text.hpp"

namespace paralox::course {
namespace {

using Paths = std::vector<std::string>;

constexpr std::size_t kMostSharersNamed = 3;

std::string_view fileNameIn(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool endsInPath(const std::string& path, const std::string& tail) {
  return ("/" + path).ends_with("/" + tail);
}

/// Finds answers by their names, wherever they lie: an upload form may add folders or drop them.
class AnswerFinder {
 public:
  AnswerFinder(const Pack& pack, const FileTree& files) : pack_(pack), files_(files) {}

  /// Throws `Unreadable`.
  [[nodiscard]] std::string answerTo(const Exercise& exercise) const {
    const std::string name = exercise.answerName();
    Paths found = pathsEndingIn(exercise.folder() + "/" + name);
    if (found.empty()) found = withoutHandouts(pathsEndingIn(name));
    if (found.empty()) throw Unreadable(name + " is missing." + misnamed(exercise));

    std::string answer = read(found.front());
    for (std::size_t index = 1; index < found.size(); ++index) {
      if (read(found[index]) == answer) continue;
      throw Unreadable(fmt::format("'{}' and '{}' differ. Hand in only one.", found.front(), found[index]));
    }
    return answer;
  }

 private:
  [[nodiscard]] Paths pathsEndingIn(const std::string& tail) const {
    Paths found;
    for (const std::string& path : files_.paths) {
      if (path.ends_with(tail) && endsInPath(path, tail)) found.push_back(path);
    }
    return found;
  }

  [[nodiscard]] Paths withoutHandouts(Paths paths) const {
    std::erase_if(paths, [&](const std::string& path) {
      return std::ranges::any_of(pack_.exercises, [&](const Exercise& exercise) {
        if (path.find(exercise.id + "/") == std::string::npos) return false;
        return std::ranges::any_of(handoutsOf(exercise), [&](const auto& handout) {
          return endsInPath(path, exercise.id + "/" + handout.first);
        });
      });
    });
    return paths;
  }

  [[nodiscard]] std::string misnamed(const Exercise& exercise) const {
    for (const std::string& path : files_.paths) {
      const std::string name(fileNameIn(path));
      const std::string folded = lowered(name);
      if (!folded.starts_with(exercise.id) && !closestName(folded, {exercise.answerName()})) continue;
      if (std::ranges::count(pack_.exercises, name, &Exercise::answerName) > 0) continue;
      if (!withoutHandouts({path}).empty()) return " Is '" + path + "' meant to be it?";
    }
    return "";
  }

  [[nodiscard]] std::string read(const std::string& path) const {
    std::string bytes;
    try {
      bytes = files_.read(path, kMostAnswerBytes + 1);
    } catch (const Unreadable& error) {
      throw Unreadable(fmt::format("Can't read '{}': {}", path, error.what()));
    }
    if (const auto flaw = whyNoText(bytes)) throw Unreadable(fmt::format("Can't read '{}': {}", path, *flaw));
    return normalizeSource(bytes);
  }

  const Pack& pack_;
  const FileTree& files_;
};

/// Gives the seed of an answer, in small letters. Throws `Unreadable` if it must be another.
std::optional<std::string> seedOf(const Pack& pack, const Exercise& exercise, const std::string& answer,
                                  const Submission& submission) {
  const std::optional<std::string> written = seedIn(exercise, answer);
  if (!written) return std::nullopt;
  const std::string seed = lowered(*written);
  if (!pack.seedsAreNames || submission.seeds.empty() ||
      std::ranges::count(submission.seeds, seed, lowered) > 0)
    return seed;
  throw Unreadable(fmt::format("The seed in {} is '{}', and must be {}.", exercise.answerName(), *written,
                               lab::listed(submission.seeds, "or")));
}

double sumOf(const std::vector<Feedback>& exercises, double Feedback::*part) {
  double sum = 0;
  for (const Feedback& feedback : exercises) sum += feedback.*part;
  return sum;
}

}  // namespace

double Grade::score() const { return roundedScore(sumOf(exercises, &Feedback::exactScore), points()); }
double Grade::points() const { return std::round(sumOf(exercises, &Feedback::points) * 100) / 100; }

Grader::Grader(const Pack& pack, Depth depth) : pack_(pack), depth_(depth) {
  for (const Exercise& exercise : pack.exercises) checkers_.emplace_back(exercise);
}

Grade Grader::grade(const Submission& submission) const {
  Grade grade{.student = submission.name, .problems = submission.files.problems};
  const AnswerFinder finder(pack_, submission.files);
  for (std::size_t index = 0; index < checkers_.size(); ++index) {
    const Exercise& exercise = pack_.exercises[index];
    try {
      const std::string answer = finder.answerTo(exercise);
      if (const auto seed = seedOf(pack_, exercise, answer, submission)) grade.seeds[exercise.id] = *seed;
      grade.exercises.push_back(checkers_[index].check(answer, depth_));
    } catch (const Unreadable& problem) {
      grade.problems.emplace_back(problem.what());
      grade.exercises.push_back(refusal(exercise, problem.what()));
    }
  }
  return grade;
}

void noteSharedSeeds(std::vector<Grade>& grades) {
  std::map<std::string, std::set<std::size_t>> usersBySeed;
  for (std::size_t index = 0; index < grades.size(); ++index) {
    for (const auto& entry : grades[index].seeds) usersBySeed[entry.second].insert(index);
  }
  for (const auto& [seed, users] : usersBySeed) {
    for (const std::size_t user : users) {
      std::vector<std::string> others;
      for (auto other = users.begin(); other != users.end() && others.size() < kMostSharersNamed; ++other) {
        if (*other != user) others.push_back(grades[*other].student);
      }
      if (others.empty()) continue;
      if (users.size() > others.size() + 1)
        others.push_back(lab::counted(users.size() - others.size() - 1, "other"));
      grades[user].problems.push_back(
          fmt::format("The seed '{}' is also used by {}.", seed, lab::listed(others)));
    }
  }
}

}  // namespace paralox::course
