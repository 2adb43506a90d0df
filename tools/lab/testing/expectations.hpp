#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/render/source_text.hpp"

// A test is a Lox program whose comments say what it must do, as in the test suite of Crafting Interpreters.
// This reads those comments.
namespace paralox::lab {

/// The text of a comment after its colon, and the comment's own line.
struct Expected {
  std::string text;
  std::uint32_t line = 0;
};

/// What a file's comments demand of one variant. docs/testing.md gives their forms.
struct Expectations {
  std::vector<Expected> output;
  std::optional<Expected> runtimeError;
  bool runtimeErrorIsOnItsLine = false;
  /// How the first compile error ends.
  std::optional<Expected> compileError;
  /// Every compile error in full. The book's two interpreters recover differently, so it gives a list
  /// for each, and either will do.
  std::vector<Expected> cloxErrors;
  std::vector<Expected> jloxErrors;

  [[nodiscard]] const std::vector<Expected>& bookErrors() const {
    return cloxErrors.empty() ? jloxErrors : cloxErrors;
  }
  [[nodiscard]] bool refusesToCompile() const {
    return compileError || !cloxErrors.empty() || !jloxErrors.empty();
  }
};

/// A comment with a list of variants applies if the list holds `spec`, spelled the same way.
Expectations expectationsFor(const SourceText& source, std::string_view spec);

/// Where the comment that holds an expectation starts in a line, or `npos`.
std::size_t expectationStart(const SourceText& source, std::uint32_t number);

/// The specs in the lists of the comments, with repeats.
std::vector<std::string> listedVariants(const SourceText& source);
std::vector<std::string> listedVariants(const SourceText& source, std::uint32_t line);

/// The specs in the file's `// variants:` line, if it has one.
std::vector<std::string> declaredVariants(const SourceText& source);

/// What is wrong with each comment that is meant for the test but would be ignored, or would check nothing.
std::vector<Expected> slipsIn(const SourceText& source);

}  // namespace paralox::lab
