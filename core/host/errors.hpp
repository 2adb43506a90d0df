#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "paralox/core/syntax/members.hpp"

namespace paralox {

/// A run-time error of the program, which `attempt` can catch.
class RuntimeError : public std::runtime_error {
 public:
  explicit RuntimeError(std::string text, std::vector<std::string> hints = {})
      : std::runtime_error(text), message(std::move(text)), notes(std::move(hints)) {}

  /// A name was not found. Near misses are sought only if the error goes uncaught.
  enum class Unknown { Nothing, Variable, Member };
  static RuntimeError undefined(Unknown what, const std::string& name) {
    RuntimeError error((what == Unknown::Variable ? "Undefined variable '" : "Undefined property '") + name +
                       "'.");
    error.unknown = what;
    error.unknownName = name;
    return error;
  }

  /// Lox's error for operands that an operator can't take.
  static RuntimeError wrongOperands(Operator op) {
    if (op >= Operator::GetIndex) return RuntimeError("Can only index lists, strings and maps.");
    return RuntimeError(op == Operator::Add ? "Operands must be two numbers or two strings."
                                            : "Operands must be numbers.");
  }

  /// For a member or a call that nothing answers to.
  static RuntimeError noAnswer(RuntimeError error) {
    error.isNoAnswer = true;
    return error;
  }

  bool isNoAnswer = false;
  Unknown unknown = Unknown::Nothing;
  std::string unknownName;
  std::string message;  ///< Unlike `what()`, this may hold NUL.
  std::vector<std::string> notes;
};

/// `Host` is any reason of the host's own. `Output` is one that views tell apart: a limit on what is
/// recorded.
enum class HaltCause { Steps, Memory, Interrupt, Host, Output };

/// Ends the run at once. `attempt` can't catch it.
class Halt : public std::runtime_error {
 public:
  Halt(HaltCause why, const std::string& message) : std::runtime_error(message), cause(why) {}

  HaltCause cause;
};

inline constexpr const char* kMemoryRefused = "Out of memory: the system refused to give more.";

/// Thrown by `exit`.
struct ExitRequest {
  int status;
};

}  // namespace paralox
