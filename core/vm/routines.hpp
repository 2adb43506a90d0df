#pragma once

#include "paralox/core/code/code.hpp"

namespace paralox {

/// The bytecode behind the built-ins that call back into the program. They run as ordinary frames, so
/// Lox never recurses on the C++ stack.
struct Routines {
  const Code* start;        ///< (script): the bottom frame.
  const Code* construct;    ///< (object): gives the object, whatever its first instruction's callee gives.
  const Code* attempt;      ///< (function)
  const Code* attemptWith;  ///< (function, handler)
  const Code* perform;      ///< (block, context)
  const Code* decide;       ///< Has a comparison jump, or not, by what its first instruction's callee gives.
};

// A callee's result goes to the register `a` of the instruction that called it. Where that won't do, as for a
// setter or for the `<` in an `if`, a frame of `construct` or `decide` stands between the two, as a relay.
// The interpreter's fast paths need none (interpreter/fast/implicit_calls.hpp).
inline constexpr Register kRelayWindow = kFirstArgument + 1;

// The registers of `perform`.
inline constexpr Register kBlockRegister = kFirstParameter;
inline constexpr Register kContextRegister = kFirstParameter + 1;
inline constexpr Register kPositionRegister = kFirstParameter + 2;

Routines loadRoutines(Machine& machine);

}  // namespace paralox
