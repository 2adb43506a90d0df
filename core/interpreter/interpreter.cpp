// The interpreter is a chain of tail calls, one handler for each instruction, or for a pair of them.
//
// Invariants:
// - A fast path does all of its instruction or none of it. On a miss, a more general path starts afresh,
//   and the last of them is a slow path, which holds the meaning of every case and every error.
// - No fast path throws, collects, or calls anything that is not inlined. So a handler needs no stack
//   frame, and its arguments stay in processor registers.
// - The machine's `pc`, `fp` and `fuel` are up to date only outside the fast paths.
// - A fused handler leaves the second instruction's own handler in place, for jumps and misses to use.

#include <array>
#include <tuple>
#include <utility>

#include "paralox/core/interpreter/fast/fusion.hpp"
#include "paralox/core/interpreter/fast/second_tries.hpp"
#include "paralox/core/interpreter/handlers.hpp"
#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/interpreter/slow_paths.hpp"

// A call that is not made a jump takes stack for each instruction run. So where the compiler can't be relied
// on, each handler returns to `interpret` instead. cmake/TailCalls.cmake says when GCC can be.
#if defined(__clang__) && __has_cpp_attribute(clang::musttail) && !defined(__wasm__)
#define PARALOX_GO(next, at) \
  [[clang::musttail]] return (next)((at).pc, (at).fp, (at).machine, (at).fuel, (at).last, (at).lastNumber)
#elif defined(PARALOX_FLAGS_KEEP_TAIL_CALLS) && defined(__OPTIMIZE__)
#define PARALOX_GO(next, at) \
  return (next)((at).pc, (at).fp, (at).machine, (at).fuel, (at).last, (at).lastNumber)
#else
#define PARALOX_GO(next, at) return suspend(next, at)
#endif

#define PARALOX_STATE Insn *pc, Value *fp, Machine &machine, std::int64_t fuel, Value last, double lastNumber

namespace paralox {
namespace {

using fast::Cursor;
using fast::Form;
using fast::kFollowers;
using fast::kLeaders;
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

[[gnu::noinline]] void pause(PARALOX_STATE) {
  suspend(nullptr, {pc, fp, machine, fuel, last, lastNumber});
  machine.refuel();
  if (machine.tier) machine.tier->sample();
  machine.resume = pc->handler;
}

void stop(PARALOX_STATE) { suspend(nullptr, {pc, fp, machine, fuel, last, lastNumber}); }

/// Runs a fast path, and then `kNext` on the next instruction, or `kMiss` on this one.
template <Then (*kPath)(Cursor&), Handler kNext, Handler kMiss, Forwarded kForwarded = Forwarded::None>
[[gnu::flatten]] PARALOX_INLINE void step(PARALOX_STATE) {
  Cursor at{pc, fp, machine, fuel, last, lastNumber, kForwarded};
  const Then then = kPath(at);
  if (then == Then::Next) {
    ++at.pc;
    PARALOX_GO(kNext, at);
  }
  if (then == Then::Moved) PARALOX_GO(at.pc->handler, at);
  if (then == Then::Pause) PARALOX_GO(pause, at);
  if (then == Then::Native) PARALOX_GO(outsideFastPaths<fast::runBuiltIn>, at);
  PARALOX_GO(kMiss, at);
}

PARALOX_INLINE void dispatch(PARALOX_STATE) {
  const Cursor at{pc, fp, machine, fuel, last, lastNumber};
  PARALOX_GO(pc->handler, at);
}

/// The path between an instruction's own and the slow one.
template <Then (*kPath)(Cursor&), Op kOp>
[[gnu::noinline, gnu::flatten]] void secondTry(PARALOX_STATE) {
  const Cursor at{pc, fp, machine, fuel, last, lastNumber};
  PARALOX_GO((step<kPath, dispatch, outsideFastPaths<slow::pathFor(kOp)>>), at);
}

template <Quick kQuick>
constexpr Handler missHandler() {
  constexpr Op kOp = originalOf(kQuick);
  if constexpr (constexpr auto kSecond = fast::secondTryFor<kQuick>(); kSecond.has_value()) {
    return secondTry<*kSecond, kOp>;
  } else {
    return kQuick == Quick::Finish ? stop : outsideFastPaths<slow::pathFor(kOp)>;
  }
}

constexpr std::size_t kWays = 4;  // Of forwarding.
constexpr std::size_t kForms = kOriginalOp.size() * kWays;

constexpr std::size_t numberOf(Form form) {
  return static_cast<std::size_t>(form.quick) * kWays + static_cast<std::size_t>(form.forwarded);
}

/// A form that forwards into an operand that the instruction lacks shares the plain form's handler.
constexpr Form formNumbered(std::size_t number) {
  const auto quick = static_cast<Quick>(number / kWays);
  const OpInfo& info = infoOf(originalOf(quick));
  const std::array operands{Operand::None, info.a, info.b, info.c};
  return {quick,
          operands[number % kWays] == Operand::In ? static_cast<Forwarded>(number % kWays) : Forwarded::None};
}

template <Form kForm, Handler kNext = dispatch>
constexpr Handler kHandler =
    step<fast::execute<kForm.quick>, kNext, missHandler<kForm.quick>(), kForm.forwarded>;

template <std::size_t... kIndex>
constexpr auto singles(std::index_sequence<kIndex...> /*indexes*/) {
  return std::array<Handler, sizeof...(kIndex)>{kHandler<formNumbered(kIndex)>...};
}

template <std::size_t... kIndex>
constexpr auto pairs(std::index_sequence<kIndex...> /*indexes*/) {
  return std::array<Handler, sizeof...(kIndex)>{
      kHandler<kLeaders[kIndex / kFollowers.size()], kHandler<kFollowers[kIndex % kFollowers.size()]>>...};
}

/// For each form, its place in the list, or -1.
constexpr auto placesIn(std::span<const Form> forms) {
  std::array<std::int8_t, kForms> places{};
  places.fill(-1);
  for (std::size_t i = 0; i < forms.size(); ++i) places[numberOf(forms[i])] = static_cast<std::int8_t>(i);
  return places;
}

constexpr auto kSingles = singles(std::make_index_sequence<kForms>());
constexpr auto kPairs = pairs(std::make_index_sequence<kLeaders.size() * kFollowers.size()>());
constexpr auto kLeaderPlaces = placesIn(kLeaders);
constexpr auto kFollowerPlaces = placesIn(kFollowers);

/// Goes to the handler of the instruction's own form, from one that stands before it.
PARALOX_INLINE void ownForm(PARALOX_STATE) {
  const Cursor at{pc, fp, machine, fuel, last, lastNumber};
  PARALOX_GO(kSingles[numberOf({pc->quick, pc->forwarded})], at);
}

// An operator that calls one known method has a handler for that, which stands before its own. All operators
// with their operands in the same places share these, so there is one instruction here for each such layout.
constexpr std::array kLayouts{Op::Add, Op::AddK, Op::IfLess, Op::IfLessK, Op::SetIndex};
constexpr std::size_t kCallWays = static_cast<std::size_t>(OperatorCall::Way::None);

template <std::size_t kLayout, bool kIsSwapped, std::size_t... kIndex>
constexpr std::array<Handler, sizeof...(kIndex)> callers(std::index_sequence<kIndex...> /*indexes*/) {
  constexpr Op kOp = kLayouts[kLayout];
  return {step<fast::operateKnown<kOp, kIsSwapped, static_cast<OperatorCall::Way>(kIndex / kWays)>, dispatch,
               ownForm, formNumbered(numberOf({unquickened(kOp)}) + kIndex % kWays).forwarded>...};
}

template <std::size_t... kLayout>
constexpr auto callersByLayout(std::index_sequence<kLayout...> /*layouts*/) {
  constexpr auto kEach = std::make_index_sequence<kCallWays * kWays>();
  return std::array{std::array{callers<kLayout, false>(kEach), callers<kLayout, true>(kEach)}...};
}

constexpr auto kCallers = callersByLayout(std::make_index_sequence<kLayouts.size()>());

/// Null if the instruction is no such operator.
Handler callerFor(const Insn& insn) {
  const Site* site = operatorSiteOf(insn);
  if (site == nullptr || site->call.way == OperatorCall::Way::None) return nullptr;
  const auto operandsOf = [](Op op) { return std::tie(infoOf(op).a, infoOf(op).c, infoOf(op).k); };
  std::size_t layout = 0;
  while (operandsOf(kLayouts.at(layout)) != operandsOf(insn.op())) ++layout;
  return kCallers[layout][site->isSwapped ? 1 : 0][static_cast<std::size_t>(site->call.way) * kWays +
                                                   static_cast<std::size_t>(insn.forwarded)];
}

/// Stands before the handler of an instruction that is counted or observed, so that others pay nothing.
void watch(PARALOX_STATE) {
  const Cursor at{pc, fp, machine, fuel, last, lastNumber};
  if (infoOf(pc->op()).k == Operand::Site) ++machine.caches.site(*pc).lookUps.count;
  const Handler next =
      machine.reporter ? outsideFastPaths<slow::observe> : kSingles[numberOf({pc->quick, pc->forwarded})];
  PARALOX_GO(next, at);
}

[[gnu::noinline]] void enterTier(PARALOX_STATE) {
  suspend(nullptr, {pc, fp, machine, fuel, last, lastNumber});
  const bool mustInterpret = machine.tier->run();
  if (machine.heap.wantsCollection()) machine.collect();
  const Cursor at = cursorOf(machine);
  const Handler own = at.pc->watched ? watch : kSingles[numberOf({at.pc->quick, at.pc->forwarded})];
  PARALOX_GO(mustInterpret ? own : at.pc->handler, at);
}

}  // namespace

void fitHandler(Insn& insn) {
  const Insn& next = (&insn)[1];
  const std::size_t form = numberOf({insn.quick, insn.forwarded});
  const std::size_t nextForm = numberOf({next.quick, next.forwarded});
  const bool fuses = kLeaderPlaces[form] >= 0 && kFollowerPlaces[nextForm] >= 0 && !next.watched &&
                     callerFor(next) == nullptr;
  insn.handler =
      fuses ? kPairs[kLeaderPlaces[form] * kFollowers.size() + kFollowerPlaces[nextForm]] : kSingles[form];
  if (const Handler caller = callerFor(insn)) insn.handler = caller;
  if (insn.watched) insn.handler = watch;
  if (insn.entersTier) insn.handler = enterTier;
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
