#include "paralox/core/state/program_state.hpp"

#include <fmt/format.h>

namespace paralox {
namespace {

/// An interrupt is noticed within so many steps.
constexpr std::uint64_t kSlice = 4096;

}  // namespace

ProgramState::ProgramState(Host& world, const RunOptions& runOptions, Hierarchy::Linearizer linearizer)
    : options(runOptions),
      host(world),
      stack(options.maxMemory),
      heap(options.maxMemory, options.gcStress),
      hierarchy(heap, names, std::move(linearizer)) {}

void ProgramState::startRun(Insn* entry) {
  globals.unbindAbove(stack.base());
  pc = entry;
  fp = stack.base();
  earlierSteps_ = stepsTaken();
  stepsGranted_ = 0;
  fuel = 0;
}

Failure ProgramState::tooMuchCode() const {
  return {.message = heap.limitMessage() + " Compiling the source takes more.", .halt = HaltCause::Memory};
}

bool ProgramState::tryToRefuel() {
  const auto owed = static_cast<std::uint64_t>(-std::min<std::int64_t>(fuel, 0));
  // Slices differ in length, or the tier's samples would all fall on the same place in a loop.
  std::uint64_t grant = owed + kSlice - scramble(stepsGranted_) % (kSlice / 2);
  if (options.maxSteps != 0) grant = std::min(grant, options.maxSteps - stepsGranted_);
  if (interrupted_ || grant < owed) return false;
  stepsGranted_ += grant;
  fuel += static_cast<std::int64_t>(grant);
  return true;
}

void ProgramState::refuel() {
  if (tryToRefuel()) return;
  if (interrupted_.exchange(false)) throw Halt(HaltCause::Interrupt, "Interrupted.");
  stepsGranted_ = options.maxSteps;
  throw Halt(HaltCause::Steps, fmt::format("Out of steps: the limit is {}.", options.maxSteps));
}

Value* ProgramState::reach(Value* frame) {
  const std::size_t offset = stack.offsetOf(frame);
  stack.reach(frame, [this](std::uintptr_t distance) {
    const auto moved = [&](const Value* old) {
      return reinterpret_cast<Value*>(reinterpret_cast<std::uintptr_t>(old) + distance);
    };
    fp = moved(fp);
    for (Value* each = fp; each != stack.base(); each = callerOf(each))
      each[kCallerRegister] = Value::raw(moved(callerOf(each)));
    for (Globals::Hidden& hidden : globals.hidden()) hidden.frame = moved(hidden.frame);
  });
  return stack.base() + offset;
}

std::uint32_t ProgramState::mainLine() const {
  if (const Span own = span(); !own.file.isImported()) return own.line;
  // A recursion that prints must not take quadratic time.
  constexpr std::size_t kMostFrames = 32;
  Span outermost;
  for (const Frame& frame : visibleFrames(*this, kMostFrames)) {
    outermost = frame.span();
    if (!outermost.file.isImported()) break;
  }
  return outermost.mainLine();
}

Span ProgramState::span() const {
  const std::vector<Frame> innermost = visibleFrames(*this, 1);
  return innermost.empty() ? Span{} : innermost.front().span();
}

}  // namespace paralox
