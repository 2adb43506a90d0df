#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "paralox/core/syntax/span.hpp"

namespace paralox {

/// A compile error.
struct Diagnostic {
  Span span;
  std::string where;  ///< " at 'x'", " at end", or empty.
  std::string message;
  std::string note = {};  ///< What to write instead, if that is clear.
  /// Where the text must change, if that is not at `span`. Its length is 0 where something is missing.
  Span cure = {};
  /// The book's tests allow this error no second line, so only a view for a person shows its note.
  bool standsAlone = false;

  /// `[line N] Error at 'x': message`, as the book prints it.
  [[nodiscard]] std::string text() const { return "[" + span.place() + "] Error" + where + ": " + message; }
  /// The same and then the note, each line ending in a newline.
  [[nodiscard]] std::string textAndNote() const {
    return text() + (note.empty() || standsAlone ? "\n" : "\nnote: " + note + "\n");
  }
  [[nodiscard]] const Span& underlined() const { return cure.line > 0 ? cure : span; }
};

inline void sortBySource(std::vector<Diagnostic>& all) {
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
    return std::pair(a.span.file.text(), a.span.offset) < std::pair(b.span.file.text(), b.span.offset);
  });
}

}  // namespace paralox
