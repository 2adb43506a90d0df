#pragma once

#include <cstdint>
#include <string>
#include <vector>

// What a student is told. It holds the student's own text unescaped, and nothing of a hidden test or of a
// mystery's name.
namespace paralox::course {

struct Remark {
  std::string text;
  std::string listing = {};  ///< Lines of code, output or trace, which follow the text.
  std::uint32_t line = 0;    ///< In the student's file, or 0.
};

/// One thing that is right or wrong: a test under a variant, a prediction, or a pair of mysteries.
struct Check {
  std::string name;
  bool passed = false;
  bool hidden = false;
  std::vector<Remark> remarks = {};
};

/// What one mystery did with one program.
struct Observation {
  enum class Ending { Finished, Failed, Stopped };

  std::string label;
  std::vector<std::string> output;
  Ending ending = Ending::Finished;
  std::string message = {};  ///< Of the error or the limit.
};

/// One of the student's programs, run under each mystery.
struct Probe {
  std::uint32_t line = 0;  ///< Where its code starts.
  std::vector<Observation> observations;
};

struct Feedback {
  std::string exercise;
  bool passed = false;
  double score = 0;       ///< Rounded, as it is shown.
  double exactScore = 0;  ///< What totals are summed from.
  double points = 0;
  std::string summary = {};
  /// Why the answer as a whole could not be checked, or other advice that belongs to no one check.
  std::vector<Remark> remarks = {};
  std::vector<Probe> probes = {};
  std::vector<Check> checks = {};
};

/// One object, whose members are named as above. docs/grading.md has an example.
std::string renderFeedbackJson(const Feedback& feedback);

}  // namespace paralox::course
