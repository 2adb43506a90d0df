#pragma once

#include <utility>

#include "paralox/core/observe/costs.hpp"

// All that the machine knows of the compiler to machine code. It is an interface, so that the machine does
// not depend on that compiler, and a build for another processor can leave it out.
namespace paralox {

class Tracer;

/// A faster way to run hot code. The machine gives it a turn at the instructions that it has marked.
class Tier {
 public:
  virtual ~Tier() = default;

  /// A slice of steps ran out here: at the start of a function, or of a loop's turn.
  virtual void sample() = 0;
  /// Runs on from the machine's position for as long as it can, and may throw as an instruction would.
  /// True if the interpreter must take the next instruction itself, even if that is marked.
  virtual bool run() = 0;
  /// Something that it watches is about to change: a global, a stub, or which operands a table looks at.
  virtual void forget(const void* fact) = 0;
  /// More code has been loaded.
  virtual void noteNewCode() = 0;

  virtual void trace(Tracer& tracer) = 0;
  /// Drops the code that mentions something dead. Like a plan, code keeps nothing alive.
  virtual void sweep() = 0;
  [[nodiscard]] virtual Costs::Native costs() const = 0;
};

/// A mark on something that machine code may have taken for constant. Call `changed` to have that code
/// dropped.
struct Watched {
  void changed() {
    if (watcher != nullptr) std::exchange(watcher, nullptr)->forget(this);
  }

  Tier* watcher = nullptr;
};

}  // namespace paralox
