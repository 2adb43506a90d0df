#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/cli/course/workspace.hpp"
#include "paralox/tools/cli/system/console.hpp"
#include "paralox/tools/course/check/checker.hpp"

namespace paralox::cli {

/// What a student can do in a workspace. Each action writes to the console and saves the progress.
class Study {
 public:
  using Exercise = course::Exercise;

  Study(Workspace workspace, Console& console);

  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  [[nodiscard]] const Exercise& current() const;
  /// By its id, or by the path of its folder or answer. Throws `CommandError`.
  [[nodiscard]] const Exercise& named(const std::string& name) const;
  /// The first that is not done, from the current one on and round again. Null if all are.
  const Exercise* nextToDo();
  /// Nothing if the file can't be read.
  [[nodiscard]] std::optional<std::string> answerTo(const Exercise& exercise) const;
  [[nodiscard]] bool isStarted(const Exercise& exercise) const;
  [[nodiscard]] bool isDone(const Exercise& exercise, const StudyRecord& record) const;

  void select(const Exercise& exercise);
  /// Writes the pack, the handouts, and the starter of each exercise that has no answer.
  void furnish();
  /// Checks the answer, and records the result without showing it.
  course::Feedback assess(const Exercise& exercise, course::Depth depth);

  void list();
  void showLesson(const Exercise& exercise);
  bool check(const Exercise& exercise);
  void showProgress();
  void hint(const Exercise& exercise);
  void showSolution(const Exercise& exercise, bool evenIfNotDone);
  void reset(const Exercise& exercise);
  void bundle(const std::filesystem::path& zip);

 private:
  /// Checks the answers that have changed since they were last seen to pass.
  void catchUp();
  /// Each gives the lines that tell of the copies that it keeps, to be shown once they are saved.
  std::string putHandouts(const Exercise& exercise, Transaction& files) const;
  std::string put(const std::filesystem::path& path, const std::string& bytes, Transaction& files) const;

  Workspace workspace_;
  Console& console_;
  lab::Screen screen_;
};

}  // namespace paralox::cli
