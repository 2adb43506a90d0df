// An exception can't unwind through machine code, so each helper catches what is thrown, leaves it in the
// context, and tells its caller to leave. The tier throws it again once the interpreter's frames are whole.

#include "paralox/core/native/runtime/helpers.hpp"

#include <bit>

#include "paralox/core/interpreter/fast/built_ins.hpp"
#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/interpreter/slow_paths.hpp"
#include "paralox/core/vm/words.hpp"

namespace paralox::native::helpers {
namespace {

constexpr std::uint64_t kLeave = Value::unset().bits();

/// A collection can't happen here, so one that is due sends the whole instruction to the interpreter.
template <class Work>
[[gnu::always_inline]] inline std::uint64_t guarded(Context& context, Work work) noexcept {
  if (context.machine->heap.wantsCollection()) [[unlikely]]
    return kLeave;
  try {
    return work(*context.machine, context.arguments).bits();
  } catch (...) {
    context.error = std::current_exception();
    return kLeave;
  }
}

/// An operator on an object is a call, which only the interpreter can make here.
bool mustCall(Value operand) { return isObject(kindOf(operand)); }

/// For work in mid-instruction, where there is no state to go back to.
template <class Work>
std::uint64_t orGiveUp(Context& context, Work work) noexcept {
  Machine& machine = *context.machine;
  try {
    const std::uint64_t result = work(machine.heap);
    if (machine.heap.wantsCollection()) machine.endSlice();
    return result;
  } catch (...) {
    machine.heap.markBroken();
    context.error = std::current_exception();
    return 0;
  }
}

[[gnu::noinline]] std::uint64_t callBuiltIn(Context& context) noexcept {
  return guarded(context, [](Machine& machine, auto& given) {
    const Builtin& builtin = *given[0].template asRaw<const Builtin>();
    const Arguments arguments(&given[2], given[1].bits());
    builtin.check(machine.display, arguments);
    return builtin.function(machine, arguments);
  });
}

template <fast::CommonCase... kCases>
[[gnu::flatten]] std::uint64_t tryBeforeCalling(Context& context) noexcept {
  Value result;
  return (kCases(*context.machine, &context.arguments[2], result) || ...) ? result.bits()
                                                                          : callBuiltIn(context);
}

/// Whether the machine is at the start of a function that the frame called, perhaps through the one routine
/// that keeps a new object. The glue can return from no other state, and to no instruction that may jump.
bool hasMadePlainCall(const Machine& machine, std::size_t frame) {
  const Value* caller = callerOf(machine.fp);
  if (resultUseOf(callInstructionOf(machine.fp)->quick) > ResultUse::Drop) return false;
  if (callInstructionOf(machine.fp) == machine.routines.construct->entry) caller = callerOf(caller);
  return machine.stack.offsetOf(caller) == frame && machine.pc[-1].quick == Quick::Finish;
}

}  // namespace

std::uint64_t add(Context& context) noexcept {
  if (mustCall(context.arguments[0]) || mustCall(context.arguments[1])) return kLeave;
  return guarded(context,
                 [](Machine& machine, const auto& given) { return slow::add(machine, given[0], given[1]); });
}

std::uint64_t remainder(Context& context) noexcept {
  if (mustCall(context.arguments[0]) || mustCall(context.arguments[1])) return kLeave;
  return guarded(context, [](Machine& machine, const auto& given) {
    double whole = 0;
    return fast::wholeRemainder(given[0], given[1], whole)
               ? Value(whole)
               : slow::arithmetic(machine, Op::Remainder, given[0], given[1]);
  });
}

std::uint64_t equal(Context& context) noexcept {
  const fast::Verdict verdict = fast::equal(context.arguments[0], context.arguments[1]);
  if (verdict != fast::Verdict::Unknown) return Value::boolean(verdict == fast::Verdict::Yes).bits();
  return guarded(context, [](Machine& machine, const auto& given) {
    return Value::boolean(slow::equal(machine, given[0], given[1]));
  });
}

std::uint64_t getItem(Context& context) noexcept {
  Value* slot = nullptr;
  if (fast::findInMap<true>(context.arguments[0], context.arguments[1], slot))
    return (slot != nullptr ? *slot : Value::nil()).bits();
  if (mustCall(context.arguments[0])) return kLeave;
  return guarded(
      context, [](Machine& machine, const auto& given) { return slow::itemOf(machine, given[0], given[1]); });
}

std::uint64_t setItem(Context& context) noexcept {
  if (mustCall(context.arguments[0])) return kLeave;
  return guarded(context, [](Machine& machine, const auto& given) {
    Value* slot = nullptr;
    if (fast::findInMap<true>(given[0], given[1], slot) && slot != nullptr) {
      machine.heap.store(given[0].template as<Map>()->entries.as(), *slot, given[2]);
    } else {
      slow::setItem(machine, given[0], given[1], given[2]);
    }
    return Value::nil();
  });
}

std::uint64_t newMap(Context& context) noexcept {
  return guarded(context, [](Machine& machine, const auto& /*given*/) { return constructMap(machine, 0); });
}

std::uint64_t newWord(Context& context) noexcept {
  return guarded(context, [](Machine& machine, const auto& given) {
    return paralox::newWord(machine.heap, *given[0].template asRaw<Name>());
  });
}

HelperFunction forBuiltIn(Intrinsic intrinsic) {
  switch (intrinsic) {
    case Intrinsic::Slice: return tryBeforeCalling<fast::sliceList>;
    case Intrinsic::Compare: return tryBeforeCalling<fast::compareTexts, fast::compareNumbers>;
    case Intrinsic::TakeOrder: return tryBeforeCalling<fast::takeOrder>;
    default: return callBuiltIn;
  }
}

std::uint64_t bind(Context& context) noexcept {
  return guarded(context, [](Machine& machine, const auto& given) {
    if (!machine.globals.canBindQuickly()) machine.globals.makeRoomToBind();
    machine.globals.bind(*given[0].template asRaw<Global>(), given[1], given[2].template asRaw<Value>());
    return Value::nil();
  });
}

std::uint64_t turned(Context& context) noexcept {
  return guarded(context, [](Machine& machine, const auto& given) {
    return machine.switches.turned(given[0], given[1], given[2].bits() != 0);
  });
}

std::uint64_t unbind(Context& context) noexcept {
  for (std::uint64_t left = context.arguments[0].bits(); left > 0; --left) context.machine->globals.unbind();
  return Value::nil().bits();
}

std::uint64_t allocate(Context& context) noexcept {
  const auto header = std::bit_cast<Cell>(context.arguments[0].bits());
  return orGiveUp(context, [&](Heap& heap) {
    return Value(heap.allocateRegardless(header.shape, header.kind, header.words)).bits();
  });
}

std::uint64_t remember(Context& context) noexcept {
  return orGiveUp(context,
                  [&](Heap& heap) { return heap.makeRoomToRemember(), context.arguments[0].bits(); });
}

std::uint64_t refuel(Context& context) noexcept {
  Machine& machine = *context.machine;
  return !machine.heap.wantsCollection() && machine.tryToRefuel() ? 1 : 0;
}

std::uint64_t growStack(Context& context) noexcept {
  Machine& machine = *context.machine;
  Value* furthest = machine.fp + context.arguments[0].bits();
  if (machine.stack.overflowsAt(furthest) || machine.stack.offsetOf(furthest) > context.deepestFrame)
    return 0;
  try {
    machine.reach(furthest);
  } catch (...) {
    return 0;  // The interpreter will run into the same refusal.
  }
  context.updateStackLimit();
  return 1;
}

std::uint64_t interpret(Context& context) noexcept {
  Machine& machine = *context.machine;
  const std::size_t frame = machine.stack.offsetOf(machine.fp);
  const Insn* next = machine.pc + 1;
  try {
    runOneInstruction(machine);
    if (machine.heap.wantsCollection()) machine.collect();
  } catch (...) {
    context.error = std::current_exception();
    return 0;
  }
  if (context.mustLeave) return 0;
  context.updateStackLimit();
  if (machine.stack.offsetOf(machine.fp) == frame) return machine.pc == next ? kFinished : 0;
  if (!hasMadePlainCall(machine, frame)) return 0;
  machine.fuel += machine.pc[-1].c;  // The callee's code takes its own cost.
  return Value::raw(machine.pc).bits();
}

}  // namespace paralox::native::helpers
