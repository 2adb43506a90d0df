#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>

#include "paralox/core/code/globals.hpp"
#include "paralox/core/code/program.hpp"
#include "paralox/core/host/host.hpp"
#include "paralox/core/host/options.hpp"
#include "paralox/core/runtime/display.hpp"
#include "paralox/core/runtime/maps.hpp"
#include "paralox/core/state/frames.hpp"
#include "paralox/core/state/input_line.hpp"
#include "paralox/core/state/stack.hpp"
#include "paralox/core/state/switches.hpp"

namespace paralox {

/// All that a running program has: its values, variables, code and frames, where it has got to, and how many
/// steps it may still take. It knows nothing of models, caches or calls, which `Machine` adds. So a function
/// that takes only this can neither ask the model nor run Lox.
class ProgramState {
 public:
  ProgramState(Host& world, const RunOptions& runOptions, Hierarchy::Linearizer linearizer);

  /// Puts the position at the bottom of the stack, with a whole budget of steps.
  void startRun(Insn* entry);
  /// What the last script returned. It is valid until the next run.
  [[nodiscard]] Value result() const { return stack.base()[kFirstParameter]; }
  /// How a run ends in place of `OverBudget`.
  [[nodiscard]] Failure tooMuchCode() const;
  /// Makes room for a frame, and returns where it now is.
  Value* reach(Value* frame);
  /// The source being run.
  [[nodiscard]] Span span() const;
  /// Its line. In an imported file, that of the call or the `import` in the main program that led there.
  [[nodiscard]] std::uint32_t mainLine() const;

  // Steps are handed out in slices of a few thousand, as `fuel`. So a loop or a call only subtracts and
  // tests, and the limit and the flag for an interrupt are looked at when a slice runs out.
  /// Takes steps from the budget. Throws `Halt` when it is spent, or on an interrupt.
  void spend(std::int64_t steps) {
    if ((fuel -= steps) < 0) refuel();
  }
  /// For a built-in that handles so many items or bytes.
  void spendOn(std::size_t items) { spend(static_cast<std::int64_t>(items / 64)); }
  /// For hashing or comparing a value, which may be a long string.
  Value spendOnKey(Value key) {
    if (isText(key)) spendOn(key.as<Text>()->bytes / 16);
    return key;
  }
  /// Starts the next slice, or throws `Halt`.
  void refuel();
  /// The same, but false in place of a `Halt`, and then nothing has changed.
  bool tryToRefuel();
  /// Hands back the rest of the slice, so that the next step looks at the limits.
  void endSlice() {
    if (fuel > 0) stepsGranted_ -= static_cast<std::uint64_t>(std::exchange(fuel, 0));
  }
  [[nodiscard]] std::uint64_t stepsTaken() const {
    return earlierSteps_ + stepsGranted_ - static_cast<std::uint64_t>(std::max<std::int64_t>(fuel, 0));
  }
  /// Safe in a signal handler and from another thread.
  void setInterrupted(bool interrupted) { interrupted_ = interrupted; }
  [[nodiscard]] bool isInterrupted() const { return interrupted_; }

  // The interpreter and machine code keep these three in processor registers, and store them here on leaving
  // a fast path.
  Insn* pc = nullptr;
  Value* fp = nullptr;
  std::int64_t fuel = 0;  ///< Steps until the next look at the limits.

  // Each part guards its own state. They are held by value, so that a fast path reaches any from one address.
  const RunOptions options;
  Host& host;
  Stack stack;
  Heap heap;
  Names names{heap};
  Globals globals{names};
  Hierarchy hierarchy;
  Strings strings{heap};
  Maps maps{heap, strings};
  Display display{heap, strings, hierarchy, [this](std::size_t items) { spendOn(items); }};
  Program program{heap, options.maxMemory};
  Switches switches{heap, hierarchy, strings};
  const Name& initName = names.pin("init");
  InputLine input;

 private:
  std::uint64_t stepsGranted_ = 0;  ///< In this run.
  std::uint64_t earlierSteps_ = 0;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace paralox
