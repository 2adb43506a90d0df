#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/binding/rules.hpp"
#include "paralox/tools/course/syntax/outline.hpp"

// An answer and a test run as one program, so that they mean what they would in one file under any binding
// rule. But a student can't know which names a test uses. A helper called `join` would replace the built-in
// that the test calls, and a test's `var next` would replace the student's `next`. So where such names meet
// by accident, the answer's are renamed, as a hygienic macro's would be.
namespace paralox::course {

using Names = std::set<std::string, std::less<>>;

/// Of the names over which a test could clash with an answer, those that the exercise means the two to share,
/// going by one of the instructor's own answers: the starter or the solution.
Names sharedNames(const Outline& test, const Outline& model, const BindingRules& rules);

/// What one test, under one variant, keeps apart from any answer.
class TestNames {
 public:
  /// Without `shared`, nothing is known of what the exercise asks for, so nothing is kept apart.
  TestNames(const Outline& test, const BindingRules& rules, const Names* shared);

  /// What the test may take from an answer: variables, and functions that it calls with a dot.
  [[nodiscard]] const Names& wanted() const { return wanted_; }

  struct Renaming {
    std::vector<Edit> edits;
    Names builtIns;  ///< Those of the renamed names that must still mean a built-in where they did.
  };
  /// Puts the suffix after each name of the answer that would clash.
  [[nodiscard]] Renaming renamingOf(const Outline& answer, const std::string& suffix) const;

 private:
  bool hasGenerics_;
  bool isDynamic_;
  Names declared_;
  Names members_;
  Names apart_;
  Names wanted_;
};

}  // namespace paralox::course
