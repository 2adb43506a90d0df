// The interpreter is a chain of tail calls, one handler for each instruction, or for a pair of them.
//
// Invariants:
// - A fast path does all of its instruction or none of it. On a miss, a more general path starts afresh,
//   and the last of them is `runSlowly`, which holds the meaning of every case and every error.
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

// Where the compiler can't be relied on for tail calls, each handler returns to `interpret` instead.
#if defined(__clang__) && __has_cpp_attribute(clang::musttail) && !defined(__wasm__)
#define PARALOX_GO(next, at) [[clang::musttail]] return (next)((at).pc, (at).fp, (at).machine, (at).fuel)
#elif defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__wasm__)
#define PARALOX_GO(next, at) return (next)((at).pc, (at).fp, (at).machine, (at).fuel)
#else
#define PARALOX_GO(next, at) return suspend(next, at)
#endif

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

/// Runs something that may throw, move the stack, or want a collection.
template <void (*kWork)(Machine&)>
[[gnu::noinline]] void outsideFastPaths(Insn* pc, Value* fp, Machine& machine, std::int64_t fuel) {
  suspend(nullptr, {pc, fp, machine, fuel});
  kWork(machine);
  if (machine.heap.wantsCollection()) [[unlikely]]
    machine.collect();
  const Cursor at{machine.pc, machine.fp, machine, machine.fuel};
  PARALOX_GO(at.pc->handler, at);
}

void runNative(Machine& machine) {
  Value* window = machine.fp + machine.pc->b;
  callNative(machine, *window[kCalleeSlot].as<Native>(), window,
             machine.caches.site(*machine.pc).info.argumentCount, window[kHomeSlot].isTruthy());
}

[[gnu::noinline]] void pause(Insn* pc, Value* fp, Machine& machine, std::int64_t fuel) {
  suspend(pc->handler, {pc, fp, machine, fuel});
  machine.refuel();
}

void finish(Insn* pc, Value* fp, Machine& machine, std::int64_t fuel) {
  suspend(nullptr, {pc, fp, machine, fuel});
}

/// Runs a fast path, and then `kNext` on the next instruction, or `kMiss` on this one.
template <Then (*kPath)(Cursor&), Handler kNext, Handler kMiss>
PARALOX_INLINE void step(Insn* pc, Value* fp, Machine& machine, std::int64_t fuel) {
  Cursor at{pc, fp, machine, fuel};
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

PARALOX_INLINE void dispatch(Insn* pc, Value* fp, Machine& machine, std::int64_t fuel) {
  const Cursor at{pc, fp, machine, fuel};
  PARALOX_GO(pc->handler, at);
}

/// The path between an instruction's own and the slow one.
template <Then (*kPath)(Cursor&)>
[[gnu::noinline]] void secondTry(Insn* pc, Value* fp, Machine& machine, std::int64_t fuel) {
  const Cursor at{pc, fp, machine, fuel};
  PARALOX_GO((step<kPath, dispatch, outsideFastPaths<runSlowly>>), at);
}

constexpr Handler missHandler(Quick quick) {
  if (quick == Quick::GetAnyOwn) return secondTry<fast::getAny>;
  if (quick == Quick::SetAnyOwn) return secondTry<fast::setAny>;
  if (quick == Quick::Finish) return finish;
  switch (originalOf(quick)) {
    case Op::Call: return secondTry<fast::callAny>;
    case Op::Send: return secondTry<fast::sendAny>;
    case Op::GetIndex: return secondTry<fast::getCharacter>;
    default: return outsideFastPaths<runSlowly>;
  }
}

template <Quick kFirst, Quick... kRest>
constexpr Handler chain() {
  if constexpr (sizeof...(kRest) == 0) {
    return step<fast::execute<kFirst>, dispatch, missHandler(kFirst)>;
  } else {
    return step<fast::execute<kFirst>, chain<kRest...>(), missHandler(kFirst)>;
  }
}

template <std::size_t... kIndex>
constexpr auto singles(std::index_sequence<kIndex...> /*indexes*/) {
  return std::array{chain<static_cast<Quick>(kIndex)>()...};
}

template <std::size_t... kIndex>
constexpr auto pairs(std::index_sequence<kIndex...> /*indexes*/) {
  using fast::kLeaders, fast::kFollowers;
  return std::array{chain<kLeaders[kIndex / kFollowers.size()], kFollowers[kIndex % kFollowers.size()]>()...};
}

/// For each form, its place in the list, or -1.
constexpr auto placesIn(std::span<const Quick> forms) {
  std::array<int, kOriginalOp.size()> places{};
  places.fill(-1);
  for (std::size_t i = 0; i < forms.size(); ++i)
    places[static_cast<std::size_t>(forms[i])] = static_cast<int>(i);
  return places;
}

constexpr auto kSingles = singles(std::make_index_sequence<kOriginalOp.size()>());
constexpr auto kPairs = pairs(std::make_index_sequence<fast::kLeaders.size() * fast::kFollowers.size()>());
constexpr auto kLeaderPlaces = placesIn(fast::kLeaders);
constexpr auto kFollowerPlaces = placesIn(fast::kFollowers);

}  // namespace

void fitHandler(Insn& insn) {
  const int leader = kLeaderPlaces[static_cast<std::size_t>(insn.quick)];
  const int follower = kFollowerPlaces[static_cast<std::size_t>((&insn)[1].quick)];
  insn.handler = leader >= 0 && follower >= 0 ? kPairs[leader * fast::kFollowers.size() + follower]
                                              : kSingles[static_cast<std::size_t>(insn.quick)];
}

void requicken(Insn& insn, Quick quick) {
  insn.quick = quick;
  fitHandler(insn);
  fitHandler((&insn)[-1]);
}

void interpret(Machine& machine) {
  for (machine.resume = machine.pc->handler; machine.resume != nullptr;) {
    machine.resume(machine.pc, machine.fp, machine, machine.fuel);
  }
}

}  // namespace paralox
