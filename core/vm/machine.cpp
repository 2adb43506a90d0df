#include "paralox/core/vm/machine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/core/builtins/builtin.hpp"

namespace paralox {
namespace {

/// An interrupt is noticed within so many steps.
constexpr std::uint64_t kSlice = 4096;

}  // namespace

Machine::Machine(const Model& objectModel, WordBinding wordBinding, Host& world, const RunOptions& runOptions)
    : options(runOptions),
      reporter(options.observer != nullptr ? std::make_unique<EventReporter>(*this, *options.observer)
                                           : nullptr),
      stack(runOptions.maxMemory),
      heap(runOptions.maxMemory, runOptions.gcStress),
      caches(*this, reporter ? CacheMode::Off : options.cache, names.pin("")),
      model(objectModel),
      hierarchy(heap, names,
                [this](std::span<const Types> orders) { return model.linearizeWithin(orders, options); }),
      routines(loadRoutines(*this)),
      host(world),
      words(wordBinding) {
  installBuiltIns(*this);
}

bool Machine::tryToRefuel() {
  const auto owed = static_cast<std::uint64_t>(-std::min<std::int64_t>(fuel, 0));
  // Slices differ in length, or the tier's samples would all fall on the same place in a loop.
  std::uint64_t grant = owed + kSlice - scramble(stepsGranted) % (kSlice / 2);
  if (options.maxSteps != 0) grant = std::min(grant, options.maxSteps - stepsGranted);
  if (interrupted || grant < owed) return false;
  stepsGranted += grant;
  fuel += static_cast<std::int64_t>(grant);
  return true;
}

void Machine::refuel() {
  if (tryToRefuel()) return;
  if (interrupted.exchange(false)) throw Halt(HaltCause::Interrupt, "Interrupted.");
  stepsGranted = options.maxSteps;
  throw Halt(HaltCause::Steps, fmt::format("Out of steps: the limit is {}.", options.maxSteps));
}

Value* Machine::reach(Value* frame) {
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

void Machine::collect(bool major) {
  const std::size_t frameSize = program.codeAt(pc).function->frameSize;
  const auto traceStrong = [&](Tracer& tracer) {
    if (tier) tier->trace(tracer);  // First, as it may clear registers.
    stack.trace(tracer, fp, frameSize);
    globals.trace(tracer);
    hierarchy.trace(tracer);
    program.trace(tracer);
    library.trace(tracer);
  };
  const auto sweepWeak = [&] {
    names.sweep();
    hierarchy.sweep();
    caches.sweep();
    copiedClosures.sweep();
    if (tier) tier->sweep();
    if (reporter) reporter->sweep();
  };
  const auto sweepYoung = [&] { copiedClosures.sweepYoung(); };
  heap.collect({traceStrong, sweepWeak, sweepYoung, stack.offsetOf(fp) + globals.all().size()}, major);
}

Span Machine::span() const {
  const std::vector<Frame> innermost = visibleFrames(*this, 1);
  return innermost.empty() ? Span{} : innermost.front().span();
}

}  // namespace paralox
