#pragma once

#include <memory>
#include <string>
#include <vector>

#include "paralox/tools/course/check/checker.hpp"

namespace paralox::course {

/// Without any checks, the first remark says why the answer was turned away.
struct Findings {
  std::vector<Check> checks = {};
  std::vector<Probe> probes = {};
  std::vector<Remark> remarks = {};
  /// One for each of the exercise's requirements. They earn nothing, but cost if they fail.
  std::vector<Check> requirements = {};
};

/// Knows one kind of exercise.
class Examiner {
 public:
  virtual ~Examiner() = default;
  /// The answer is valid UTF-8 with plain line endings.
  [[nodiscard]] virtual Findings examine(const std::string& answer, Depth depth) const = 0;
  /// Follows "3 of 4".
  [[nodiscard]] virtual std::string_view tally() const = 0;
};

std::size_t passesIn(const std::vector<Check>& checks);
std::vector<Check> checkRequirements(const Exercise& exercise, const Outline& answer, const Outline& starter);

std::unique_ptr<Examiner> predictExaminer(const Exercise& exercise);
std::unique_ptr<Examiner> classifyExaminer(const Exercise& exercise);
std::unique_ptr<Examiner> identifyExaminer(const Exercise& exercise);
std::unique_ptr<Examiner> writeExaminer(const Exercise& exercise);
std::unique_ptr<Examiner> modelExaminer(const Exercise& exercise);

}  // namespace paralox::course
