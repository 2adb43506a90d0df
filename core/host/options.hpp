#pragma once

#include <cstddef>
#include <cstdint>

namespace paralox {

class Importer;
class Observer;

/// How many plans a site keeps: none, one, or as many as it meets.
enum class CacheMode { Off, Mono, Poly };

/// Which code is compiled to machine code: none, what is hot, or all that can be, as soon as it runs.
enum class NativeMode { Off, On, Eager };

/// When `perform` looks a word up.
enum class WordBinding { Jit, Late, Definition };

/// How to run a program. None of these changes what it means.
struct RunOptions {
  CacheMode cache = CacheMode::Poly;
  /// It compiles cached plans, so it needs `CacheMode::Poly`. A run that is observed, or keeps going, is
  /// interpreted.
  NativeMode native = NativeMode::On;
  bool gcStress = false;
  /// For each run; 0 is no limit. A step is a turn of a loop, a call of a function that itself loops
  /// or calls, or some 64 items of work inside a built-in.
  std::uint64_t maxSteps = 0;
  std::size_t maxMemory = std::size_t{2} << 30U;  ///< Bytes of live data and code; also for compiling.
  /// False boxes every captured variable and lifts no function, as a check on the analysis.
  bool optimizeClosures = true;
  /// Counts each look-up for `Session::costs`, which slows a run a little.
  bool countLookUps = false;
  /// After an error, tells the host and goes on with the next top-level statement. A `Halt` still ends the
  /// run.
  bool keepGoing = false;
  Observer* observer = nullptr;  ///< Must outlive the session.
  /// For tests: verifies each graph that is compiled to machine code, and reports a fault in that compiler
  /// where the interpreter would quietly take over. `NativeMode::Eager` and builds with assertions always do.
  bool verifyNative = false;
  /// What `import` may read; with none, nothing. Must outlive the session.
  const Importer* importer = nullptr;
};

}  // namespace paralox
