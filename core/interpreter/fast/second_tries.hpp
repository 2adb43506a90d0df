#pragma once

#include "paralox/core/interpreter/fast/calls.hpp"
#include "paralox/core/interpreter/fast/collections.hpp"
#include "paralox/core/interpreter/fast/variables.hpp"
#include "paralox/core/interpreter/fast/words.hpp"

// A quickened form expects one case. When it meets another, it tries a more general fast path before the slow
// one. Keeping the two apart keeps the first handler small.
namespace paralox::fast {

using Path = Then (*)(Cursor&);

/// The path between a form's own and the slow one, if it has any.
constexpr std::optional<Path> secondTryFor(Quick quick) {
  if (quick == Quick::GetAnyOwn) return getAny;
  if (quick == Quick::SetAnyOwn) return setAny;
  if (quick == Quick::GetMapItem || quick == Quick::GetCharacter) return getAnyItem;
  if (quick == Quick::SetMapItem) return setAnyItem;
  if (originalOf(quick) == Op::Call) return callAny;
  return originalOf(quick) == Op::Send ? std::optional(sendAny) : std::nullopt;
}

/// What follows `Then::Native`.
inline void runBuiltIn(Machine& machine) {
  Value* window = machine.fp + machine.pc->b;
  paralox::callNative(machine, *window[0].as<Native>(), window, window[1].bits(), window[2].bits() != 0);
}

}  // namespace paralox::fast
