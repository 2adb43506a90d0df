#pragma once

#include "paralox/core/interpreter/fast/built_ins.hpp"
#include "paralox/core/interpreter/fast/calls.hpp"
#include "paralox/core/interpreter/fast/collections.hpp"
#include "paralox/core/interpreter/fast/implicit_calls.hpp"
#include "paralox/core/interpreter/fast/operators.hpp"
#include "paralox/core/interpreter/fast/variables.hpp"
#include "paralox/core/interpreter/fast/words.hpp"

// A quickened form expects one case. When it meets another, it tries a more general fast path before the slow
// one. Keeping the two apart keeps the first handler small.
namespace paralox::fast {

using Path = Then (*)(Cursor&);

template <Path kFirst, Op kOp>
PARALOX_INLINE Then orOperate(Cursor& at) {
  const Then then = kFirst(at);
  return then == Then::Miss ? operate<kOp>(at) : then;
}

/// The path between a form's own and the slow one, if it has any.
template <Quick kQuick>
constexpr std::optional<Path> secondTryFor() {
  constexpr Op kOp = originalOf(kQuick);
  if (kQuick == Quick::GetAnyOwn) return getAny;
  if (kQuick == Quick::SetAnyOwn) return setAny;
  if (kQuick == Quick::GetMapItem || kQuick == Quick::GetCharacter)
    return orOperate<getAnyItem, Op::GetIndex>;
  if (kQuick == Quick::SetMapItem) return orOperate<setAnyItem, Op::SetIndex>;
  if constexpr (operatorOf(kOp).has_value()) return operate<kOp>;
  if (kOp == Op::Call) return callAny;
  return kOp == Op::Send ? std::optional(sendAny) : std::nullopt;
}

/// What follows `Then::Native`.
inline void runBuiltIn(Machine& machine) {
  Value* window = machine.fp + machine.pc->b;
  paralox::callNative(machine, *window[0].as<Native>(), window, window[1].bits(), window[2].bits() != 0);
}

}  // namespace paralox::fast
