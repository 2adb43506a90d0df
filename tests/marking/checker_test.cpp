#include "paralox/tools/course/check/checker.hpp"

#include "marking/small_pack.hpp"
#include "paralox/tools/course/feedback/score.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "support/catch.hpp"

namespace paralox::course {
namespace {

/// Passes the tests of 0 and 2, which is one more than the starter does.
constexpr const char* kSquare = "fun twice(n) { return n * n; }\n";
constexpr const char* kEndless = "fun twice(n) { while (true) {} }\n";

TEST_CASE("points are for what an answer gets right and the starter does not", "[checker]") {
  const Checker checker(*sample::pack().find("twice"));
  CHECK(checker.check(sample::kSolution).passed);
  CHECK(checker.check(sample::kSolution).score == 3);
  CHECK_FALSE(checker.check(kSquare).passed);
  CHECK(checker.check(kSquare).score == 1);
  for (const char* nothing : {sample::kStarter, kEndless, "", "fun (", "exit(0);", "print 2; // expect: 2"})
    CHECK(checker.check(nothing).score == 0);
}

TEST_CASE("an unmet requirement halves the score", "[checker]") {
  Exercise exercise = *sample::pack().find("twice");
  exercise.requirements.emplace_back(Requirement::Kind::Require, "class");
  const Feedback feedback = Checker(exercise).check(sample::kSolution);
  CHECK_FALSE(feedback.passed);
  CHECK(feedback.score == 1.5);
}

TEST_CASE("the depth of a check changes no mark", "[checker]") {
  const Checker checker(*sample::pack().find("twice"));
  for (const char* answer : {sample::kSolution, sample::kStarter, kSquare, kEndless}) {
    const Feedback full = checker.check(answer, Depth::Explanation);
    CHECK(checker.check(answer, Depth::Verdict).exactScore == full.exactScore);
    CHECK(checker.check(answer, Depth::PassOrFail).passed == full.passed);
  }
}

TEST_CASE("feedback depends on the answer's text alone", "[checker]") {
  const Checker checker(*sample::pack().find("twice"));
  const std::string first = renderFeedbackJson(checker.check(kSquare));
  std::ignore = checker.check(kEndless);
  CHECK(renderFeedbackJson(checker.check("\uFEFFfun twice(n) { return n * n; }\r\n")) == first);
}

TEST_CASE("an answer can't get a hidden test into its feedback", "[checker]") {
  const Checker checker(*sample::pack().find("twice"));
  for (const char* spy :
       {"fun twice(n) { print n; }", "fun twice(n) { return n; }", "fun twice(n) { return [][n]; }"}) {
    const std::string feedback = renderFeedbackJson(checker.check(spy));
    CHECK_THAT(feedback, ContainsSubstring("hidden test 1"));
    for (const char* secret : {"SECRET", "4321", "8642"}) CHECK_THAT(feedback, !ContainsSubstring(secret));
  }
}

TEST_CASE("bytes that are no text are refused with the cause", "[checker]") {
  const Checker checker(*sample::pack().find("twice"));
  CHECK_THAT(checker.check(std::string(kMostAnswerBytes + 1, ' ')).summary, ContainsSubstring("64 KiB"));
  CHECK_THAT(checker.check("\n// caf\xe9\n").summary, StartsWith("Line 2:"));
}

TEST_CASE("a rounded score is near, keeps its order, and is full only if the exact one is", "[checker]") {
  for (const double points : {0.01, 1.0, 2.5, 1000.0}) {
    constexpr int kParts = 997;
    double last = 0;
    for (int part = 0; part < kParts; ++part) {
      const double exact = points * part / kParts;
      const double shown = roundedScore(exact, points);
      REQUIRE((shown >= last && shown < points && std::abs(shown - exact) <= 0.01));
      last = shown;
    }
    CHECK(roundedScore(points / 3 + points * 2 / 3, points) == points);
  }
  CHECK(roundedScore(2.0 / 3, 1) == 0.67);
  CHECK(roundedScore(0, 0) == 0);
}

}  // namespace
}  // namespace paralox::course
