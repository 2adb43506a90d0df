#pragma once

#include <cstddef>
#include <cstdint>

namespace paralox {

/// How many plans a site keeps: none, one, or as many as it meets.
enum class CacheMode { Off, Mono, Poly };

/// When `perform` looks a word up.
enum class WordBinding { Jit, Late, Definition };

/// Settings that change what a run may cost, and never what a program means.
struct RunOptions {
  CacheMode cache = CacheMode::Poly;
  bool gcStress = false;
  /// For each run; 0 is no limit. A step is a turn of a loop, a call of a function that itself loops
  /// or calls, or some 64 items of work inside a built-in.
  std::uint64_t maxSteps = 0;
  std::size_t maxMemory = std::size_t{2} << 30U;  ///< Bytes of live data.
  /// False boxes every captured variable and lifts no function, as a check on the analysis.
  bool optimizeClosures = true;
};

}  // namespace paralox
