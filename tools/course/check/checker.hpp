#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

inline constexpr std::size_t kMostAnswerBytes = std::size_t{64} << 10U;

/// How much work goes into an answer. All give the same `passed`, and the last two the same score.
enum class Depth {
  PassOrFail,  ///< May stop at the first check that fails.
  Verdict,
  Explanation,  ///< Also traces, likely misconceptions and shrunken counterexamples.
};

class Examiner;

/// Checks answers to one exercise, which must outlive it. Any number of threads may share one.
class Checker {
 public:
  explicit Checker(const Exercise& exercise);
  ~Checker();
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;

  /// Takes the bytes of the student's file. The result depends on nothing else.
  [[nodiscard]] Feedback check(std::string_view answer, Depth depth = Depth::Explanation) const;

 private:
  const Exercise& exercise_;
  std::unique_ptr<const Examiner> examiner_;
  std::size_t passedByStarter_ = 0;
};

/// Why the bytes can't be an answer to any exercise: there are too many, or they are not UTF-8.
std::optional<std::string> whyNoText(std::string_view answer);

/// No points, for a reason that lies outside the answer's text.
Feedback refusal(const Exercise& exercise, std::string reason);

}  // namespace paralox::course
