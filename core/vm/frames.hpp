#pragma once

#include <string>
#include <vector>

#include "paralox/core/vm/code.hpp"

namespace paralox {

/// A call in progress of one of the program's own functions.
struct Frame {
  const Code* code;
  const Insn* pc;
  Value* registers;
  bool isScript;

  [[nodiscard]] Span span() const { return code->spanOf(pc); }
  /// "f()", "fun()" or "script".
  [[nodiscard]] std::string title() const;
  /// Those in scope where it has got to.
  [[nodiscard]] std::vector<const LocalInfo*> variables() const;
};

/// Innermost first, and no more than `most`.
std::vector<Frame> visibleFrames(const Machine& machine, std::size_t most = SIZE_MAX);

}  // namespace paralox
