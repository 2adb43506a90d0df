// The interpreter is a chain of tail calls, one handler for each instruction, or for a pair of them.
//
// Invariants:
// - A fast path does all of its instruction or none of it. On a miss, a more general path starts afresh,
//   and the last of them is a slow path, which holds the meaning of every case and every error.
// - No fast path throws, collects, or calls anything that is not inlined. So a handler needs no stack
//   frame, and its four arguments stay in processor registers.
// - The machine's `pc`, `fp` and `fuel` are up to date only outside the fast paths.
// - A fused handler leaves the second instruction's own handler in place, for jumps and misses to use.

#include <array>
#include <utility>

#include "paralox/core/vm/fast/calls.hpp"
#include "paralox/core/vm/fast/collections.hpp"
#include "paralox/core/vm/fast/fusion.hpp"
#include "paralox/core/vm/fast/variables.hpp"
#include "paralox/core/vm/slow_paths.hpp"

// Where the compiler can't be relied on for tail calls, each handler returns to `interpret` instead.
#if defined(__clang__) && __has_cpp_attribute(clang::musttail) && !defined(__wasm__)
#define PARALOX_GO(next, at) \
  [[clang::musttail]] return (next)((at).pc, (at).fp, (at).machine, (at).fuel, (at).last, (at).lastNumber)
#elif defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__wasm__)
#define PARALOX_GO(next, at) \
  return (next)((at).pc, (at).fp, (at).machine, (at).fuel, (at).last, (at).lastNumber)
#else
#define PARALOX_GO(next, at) return suspend(next, at)
#endif

#define PARALOX_STATE Insn *pc, Value *fp, Machine &machine, std::int64_t fuel, Value last, double lastNumber

namespace paralox {
namespace {

using fast::Cursor;
using fast::Then;

PARALOX_INLINE void suspend(Handler next, const Cursor& at) {
  at.machine.pc = at.pc;
  at.machine.fp = at.fp;
  at.machine.fuel = at.fuel;
  at.machine.resume = next;
}

PARALOX_INLINE Cursor cursorOf(Machine& machine) {
  const Value last = machine.fp[machine.pc[-1].a];
  return {machine.pc, machine.fp, machine, machine.fuel, last, last.number()};
}

/// Runs something that may throw, move the stack, or want a collection.
template <void (*kWork)(Machine&)>
[[gnu::noinline]] void outsideFastPaths(PARALOX_STATE) {
  suspend(nullptr, {pc, fp, machine, fuel, last, lastNumber});
  kWork(machine);
  if (machine.heap.wantsCollection()) [[unlikely]]
    machine.collect();
  const Cursor at = cursorOf(machine);
  PARALOX_GO(at.pc->handler, at);
}

void runNative(Machine& machine) {
  Value* window = machine.fp + machine.pc->b;
  callNative(machine, *window[kCalleeSlot].as<Native>(), window,
             machine.caches.site(*machine.pc).info.argumentCount, window[kHomeSlot].isTruthy());
}

[[gnu::noinline]] void pause(PARALOX_STATE) {
  suspend(pc->handler, {pc, fp, machine, fuel, last, lastNumber});
  machine.refuel();
}

void finish(PARALOX_STATE) { suspend(nullptr, {pc, fp, machine, fuel, last, lastNumber}); }

/// Runs a fast path, and then `kNext` on the next instruction, or `kMiss` on this one.
template <Then (*kPath)(Cursor&), Handler kNext, Handler kMiss, Forwarded kForwarded = Forwarded::None>
PARALOX_INLINE void step(PARALOX_STATE) {
  Cursor at{pc, fp, machine, fuel, last, lastNumber, kForwarded};
  const Then then = kPath(at);
  if (then == Then::Next) {
    ++at.pc;
    PARALOX_GO(kNext, at);
  }
  if (then == Then::Moved) PARALOX_GO(at.pc->handler, at);
  if (then == Then::Pause) PARALOX_GO(pause, at);
  if (then == Then::Native) PARALOX_GO(outsideFastPaths<runNative>, at);
  PARALOX_GO(kMiss, at);
}

PARALOX_INLINE void dispatch(PARALOX_STATE) {
  const Cursor at{pc, fp, machine, fuel, last, lastNumber};
  PARALOX_GO(pc->handler, at);
}

/// The path between an instruction's own and the slow one.
template <Then (*kPath)(Cursor&), Op kOp>
[[gnu::noinline]] void secondTry(PARALOX_STATE) {
  const Cursor at{pc, fp, machine, fuel, last, lastNumber};
  PARALOX_GO((step<kPath, dispatch, outsideFastPaths<slow::pathFor(kOp)>>), at);
}

template <Quick kQuick>
constexpr Handler missHandler() {
  constexpr Op kOp = originalOf(kQuick);
  if (kQuick == Quick::GetAnyOwn) return secondTry<fast::getAny, Op::GetField>;
  if (kQuick == Quick::SetAnyOwn) return secondTry<fast::setAny, Op::SetField>;
  if (kQuick == Quick::Finish) return finish;
  switch (kOp) {
    case Op::Call: return secondTry<fast::callAny, Op::Call>;
    case Op::Send: return secondTry<fast::sendAny, Op::Send>;
    case Op::GetIndex: return secondTry<fast::getOtherIndex, Op::GetIndex>;
    case Op::SetIndex: return secondTry<fast::setOtherIndex, Op::SetIndex>;
    default: return outsideFastPaths<slow::pathFor(kOp)>;
  }
}

constexpr std::size_t kWays = 4;

constexpr Forwarded usable(Quick quick, Forwarded forwarded) {
  const OpInfo& info = infoOf(originalOf(quick));
#ifdef NOFWD
  return Forwarded::None;
#endif
  const std::array operands{Operand::None, info.a, info.b, info.c};
  return operands[static_cast<std::size_t>(forwarded)] == Operand::In ? forwarded : Forwarded::None;
}

template <std::size_t kIndex>
constexpr Handler single() {
  constexpr auto kQuick = static_cast<Quick>(kIndex / kWays);
  return step<fast::execute<kQuick>, dispatch, missHandler<kQuick>(),
              usable(kQuick, static_cast<Forwarded>(kIndex % kWays))>;
}

template <std::size_t... kIndex>
constexpr auto singles(std::index_sequence<kIndex...> /*indexes*/) {
  return std::array{single<kIndex>()...};
}

constexpr auto kSingles = singles(std::make_index_sequence<kOriginalOp.size() * kWays>());

}  // namespace

void fitHandler(Insn& insn) {
  insn.handler =
      kSingles[static_cast<std::size_t>(insn.quick) * kWays + static_cast<std::size_t>(insn.forwarded)];
}

void requicken(Insn& insn, Quick quick) {
  insn.quick = quick;
  fitHandler(insn);
  fitHandler((&insn)[-1]);
}

void interpret(Machine& machine) {
  for (machine.resume = machine.pc->handler; machine.resume != nullptr;) {
    const Cursor at = cursorOf(machine);
    machine.resume(at.pc, at.fp, machine, at.fuel, at.last, at.lastNumber);
  }
}

}  // namespace paralox
