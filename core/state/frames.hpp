#pragma once

#include <string>
#include <vector>

#include "paralox/core/code/code.hpp"
#include "paralox/core/host/failure.hpp"

// The stack as a user should see it, for error traces and diagrams. The frames of built-ins and of a model's
// own functions are left out.
namespace paralox {

class ProgramState;

/// A call in progress of one of the program's own functions.
struct Frame {
  const Code* code;
  const Insn* pc;
  Value* registers;
  bool isScript;

  [[nodiscard]] Span span() const { return code->spanOf(pc); }
  /// "f()", "fun()", "var x" or "script".
  [[nodiscard]] std::string title() const;
  /// Those in scope where it has got to.
  [[nodiscard]] std::vector<const LocalInfo*> variables() const;
};

/// Innermost first, and no more than `most`.
std::vector<Frame> visibleFrames(const ProgramState& state, std::size_t most = SIZE_MAX);

/// The trace for an error at the machine's position.
Failure describeFailure(const ProgramState& state, std::string message);

}  // namespace paralox
