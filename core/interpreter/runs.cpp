// One run from its start to its end: errors that `attempt` catches, and those that it does not.

#include <algorithm>

#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/hints/hints.hpp"
#include "paralox/core/vm/linker.hpp"

namespace paralox {
namespace {

/// Moves to the nearest `attempt` that is waiting for its callee, if there is one.
bool rescue(Machine& machine, const std::string& message) {
  Insn* pc = machine.pc;
  for (Value* frame = machine.fp; frame != machine.stack.base(); frame = callerOf(frame)) {
    const Code& code = machine.program.codeAt(pc);
    const Function& function = *code.function;
    if (function.rescue && code.indexOf(pc) < *function.rescue) {
      machine.globals.unbindAbove(frame);
      frame[kFirstParameter + function.parameters.size() - 1] = machine.strings.make(message);
      machine.fp = frame;
      machine.pc = code.entry + *function.rescue;
      if (machine.heap.wantsCollection()) machine.collect();
      return true;
    }
    pc = callInstructionOf(frame);
  }
  return false;
}

/// Moves to the top-level statement after the one in progress, if there is one.
bool skipStatement(Machine& machine) {
  const std::vector<Frame> frames = visibleFrames(machine);
  if (frames.empty()) return false;
  const Frame& script = frames.back();
  const Buffer<std::uint32_t>& starts = script.code->function->statementStarts;
  const auto* next = std::upper_bound(starts.begin(), starts.end(), script.code->indexOf(script.pc));
  if (next == starts.end()) return false;
  machine.globals.unbindAbove(machine.stack.base());
  machine.fp = script.registers;
  machine.pc = script.code->entry + *next;
  return true;
}

Failure explainFailure(Machine& machine, const RuntimeError& error) {
  Failure failure = describeFailure(machine, error.message);
  failure.notes = error.notes;
  if (error.unknown == RuntimeError::Unknown::Variable) failure.undefinedVariable = error.unknownName;
  if (auto place = machine.libraries.placeOfError()) {
    failure.notes.push_back(std::move(*place));
    if (error.unknown == RuntimeError::Unknown::Variable)
      failure.notes.emplace_back(
          "Code for each call has the model's functions and plain data, but not its classes or objects.");
  } else if (auto hint = hintFor(machine, error))
    failure.notes.push_back(std::move(*hint));
  return failure;
}

std::optional<Failure> runWithRescues(Machine& machine) {
  for (;;) {
    try {
      interpret(machine);
      return std::nullopt;
    } catch (const RuntimeError& error) {
      // Unwinding is dear, so a loop of errors must use up the budget sooner than its turns alone would.
      constexpr std::int64_t kStepsPerError = 100;
      if (machine.reporter) machine.reporter->failed(error);
      if (!rescue(machine, error.message)) {
        Failure failure = explainFailure(machine, error);
        if (!machine.options.keepGoing || !skipStatement(machine)) return failure;
        machine.host.survived(failure);
      }
      machine.spend(kStepsPerError);
      machine.spendOn(error.message.size());
    }
  }
}

Failure halted(const Machine& machine, HaltCause cause, std::string message) {
  Failure failure = machine.heap.isBroken() ? Failure{.message = std::move(message)}
                                            : describeFailure(machine, std::move(message));
  failure.halt = cause;
  return failure;
}

template <class MakeCallee>
std::optional<Failure> runFromBottom(Machine& machine, MakeCallee makeCallee) {
  if (machine.heap.isBroken()) return halted(machine, HaltCause::Host, kMemoryRefused);
  machine.startRun(machine.routines.start->entry);
  try {
    const Value callee = makeCallee();
    machine.reach(machine.fp)[kFirstParameter] = callee;
    return runWithRescues(machine);
  } catch (const Halt& halt) {
    return halted(machine, halt.cause, halt.what());
  } catch (const OverBudget&) {
    return machine.tooMuchCode();
  } catch (const std::bad_alloc&) {
    return halted(machine, HaltCause::Host, kMemoryRefused);
  }
}

}  // namespace

std::optional<Failure> runUnit(Machine& machine, Unit unit, Origin origin) {
  return runFromBottom(machine, [&] {
    return Value(newClosure(machine.heap, *load(machine, std::move(unit), origin).front()));
  });
}

std::optional<Failure> runFunction(Machine& machine, Value function) {
  return runFromBottom(machine, [&] { return function; });
}

}  // namespace paralox
