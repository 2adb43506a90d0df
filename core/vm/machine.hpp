#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "paralox/core/builtins/host_functions.hpp"
#include "paralox/core/builtins/routines.hpp"
#include "paralox/core/dispatch/caches.hpp"
#include "paralox/core/inspect/event_reporter.hpp"
#include "paralox/core/library/closure_table.hpp"
#include "paralox/core/library/library.hpp"
#include "paralox/core/model/model.hpp"
#include "paralox/core/runtime/display.hpp"
#include "paralox/core/runtime/maps.hpp"
#include "paralox/core/vm/failure.hpp"
#include "paralox/core/vm/frames.hpp"
#include "paralox/core/vm/globals.hpp"
#include "paralox/core/vm/host.hpp"
#include "paralox/core/vm/program.hpp"
#include "paralox/core/vm/stack.hpp"

namespace paralox {

inline constexpr const char* kMemoryRefused = "Out of memory: the system refused to give more.";

/// Thrown by `exit`.
struct ExitRequest {
  int status;
};

/// All the state of one running program. Nothing in the core lives outside a machine.
struct Machine {
  Machine(const Model& objectModel, WordBinding wordBinding, Host& world, const RunOptions& runOptions);

  /// Runs a unit's script to its end. A failure leaves the machine fit to run more.
  std::optional<Failure> run(Unit unit, Origin origin = Origin::Program);
  /// The same for a function without parameters.
  std::optional<Failure> call(Value function);
  /// How a run ends in place of `OverBudget`.
  [[nodiscard]] Failure tooMuchCode() const;
  /// What the last script returned. It is valid until the next run.
  [[nodiscard]] Value result() const { return stack.base()[kFirstParameter]; }

  /// Call only between instructions, when every value is in a frame or a global.
  void collect(bool major = false);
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
  void refuel();
  /// The same, but false in place of a `Halt`, and then nothing has changed.
  bool tryToRefuel();
  /// Hands back the rest of the slice, so that the next step looks at the limits.
  void endSlice() {
    if (fuel > 0) stepsGranted -= static_cast<std::uint64_t>(std::exchange(fuel, 0));
  }
  /// Makes room for a frame, and returns where it now is.
  Value* reach(Value* frame);
  /// The source being run.
  [[nodiscard]] Span span() const;
  [[nodiscard]] std::uint64_t stepsTaken() const {
    return earlierSteps + stepsGranted - static_cast<std::uint64_t>(std::max<std::int64_t>(fuel, 0));
  }

  // Where the interpreter is, whenever it is not in a fast path.
  Insn* pc = nullptr;
  Value* fp = nullptr;
  std::int64_t fuel = 0;  ///< Steps until the next look at the limits.
  Handler resume = nullptr;

  const RunOptions options;
  std::unique_ptr<EventReporter> reporter;
  std::unique_ptr<Tier> tier;
  Stack stack;
  Heap heap;
  Names names{heap};
  Globals globals{names};
  Caches caches;
  const Model& model;
  Hierarchy hierarchy;
  Strings strings{heap};
  Maps maps{heap, strings};
  Display display{heap, strings, hierarchy, [this](std::size_t items) { spendOn(items); }};
  Program program{*this};
  const Name& initName = names.pin("init");
  Routines routines;
  LoadedLibrary library{*this};
  ClosureTable copiedClosures{heap, strings};
  HostFunctions hostFunctions{*this};

  Host& host;
  const WordBinding words;
  std::uint64_t stepsGranted = 0;
  std::uint64_t earlierSteps = 0;
  std::atomic<bool> interrupted = false;
  std::string input;  ///< The line of standard input being read.
  std::size_t inputUsed = 0;
  std::string scratchText;
};

/// Runs from the machine's position until the script returns. Errors leave as exceptions.
void interpret(Machine& machine);

/// The trace for an error at the machine's position.
Failure describeFailure(const Machine& machine, std::string message);

}  // namespace paralox
