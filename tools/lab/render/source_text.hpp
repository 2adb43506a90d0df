#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/syntax/diagnostic.hpp"

// Views quote a program by line, and tests read its comments. This gives both, even for a program that does
// not compile.
namespace paralox::lab {

/// Where a span stands on the screen, within its first line as `SourceText::shownLine` gives it.
struct Place {
  std::uint32_t line = 0;
  std::size_t column = 0;
  std::size_t width = 1;
};

/// For a column of line numbers: `3`, or `shapes.lox:3` in an imported file. Empty if it is nowhere.
std::string lineLabel(const Span& span);

/// A program as the engine reads it, by lines that count from 1. A line that does not exist is empty.
class SourceText {
 public:
  struct LineEnd {
    std::size_t comment = std::string_view::npos;  ///< Where the line's comment starts in it.
    bool isInString = false;                       ///< A string goes on past the line.
  };

  explicit SourceText(std::string_view bytes);

  [[nodiscard]] std::uint32_t lineCount() const;
  [[nodiscard]] std::string_view line(std::uint32_t number) const;
  [[nodiscard]] LineEnd endOf(std::uint32_t number) const;
  /// With its slashes; empty if the line has none.
  [[nodiscard]] std::string_view comment(std::uint32_t number) const;
  /// The line made safe for a terminal, with spaces for tabs.
  [[nodiscard]] std::string shownLine(std::uint32_t number) const;
  /// As `shownLine`, without its indentation and its comment.
  [[nodiscard]] std::string shownCode(std::uint32_t number) const;
  // These take a span in this program or in a file that it imports.
  [[nodiscard]] std::string shownCode(const Span& span) const { return of(span.file).shownCode(span.line); }
  [[nodiscard]] Place placeOf(const Span& span) const;
  /// In characters from 1, as editors count.
  [[nodiscard]] std::size_t columnOf(const Span& span) const;
  /// An imported file's text, or else this one.
  [[nodiscard]] const SourceText& of(const FileName& file) const;

 private:
  [[nodiscard]] std::uint32_t lineAt(std::size_t offset) const;

  std::string text_;
  std::vector<std::size_t> lineStarts_;
  std::vector<LineEnd> lineEnds_;
  /// Each is cut into lines when it is first quoted.
  mutable std::map<std::string, std::shared_ptr<const SourceText>> imports_;
};

}  // namespace paralox::lab
