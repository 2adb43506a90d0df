#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "paralox/core/syntax/span.hpp"

namespace paralox {

/// A compile error.
struct Diagnostic {
  Span span;
  std::string where;  ///< " at 'x'", " at end", or empty.
  std::string message;

  /// `[line N] Error at 'x': message`, as the book prints it.
  [[nodiscard]] std::string text() const { return "[" + span.place() + "] Error" + where + ": " + message; }
};

inline void sortBySource(std::vector<Diagnostic>& all) {
  std::stable_sort(all.begin(), all.end(),
                   [](const auto& a, const auto& b) { return a.span.offset < b.span.offset; });
}

}  // namespace paralox
