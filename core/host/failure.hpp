#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "paralox/core/host/errors.hpp"
#include "paralox/core/syntax/diagnostic.hpp"

namespace paralox {

struct TraceFrame {
  Span span;
  std::string function;  ///< "f()", "fun()" for an anonymous function, or "script".
};

/// Why a run ended early, and where.
struct Failure {
  std::string message;
  /// Innermost first. A long trace keeps its two ends: `omitted` frames are missing before `gapAt`.
  std::vector<TraceFrame> trace = {};
  std::size_t gapAt = 0;
  std::size_t omitted = 0;
  std::vector<std::string> notes = {};
  std::optional<HaltCause> halt = {};  ///< Set when it was no error of the program's own.
  std::string undefinedVariable = {};  ///< Its name, if the error was the use of one.

  /// The message, the trace and the notes, each line ending in a newline.
  [[nodiscard]] std::string text() const { return message + '\n' + traceAndNotes(); }
  [[nodiscard]] std::string traceAndNotes() const;
};

}  // namespace paralox
