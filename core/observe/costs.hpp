#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "paralox/core/syntax/diagnostic.hpp"

namespace paralox {

/// What a session has cost so far. All but the times are the same on every run.
struct Costs {
  /// A look-up is a read, write, call or creation. It misses if the model has to be asked.
  struct LookUps {
    std::uint64_t count = 0;  ///< 0 unless `RunOptions::countLookUps` is set.
    std::uint64_t misses = 0;
    std::uint64_t invalidations = 0;  ///< Cached plans that a change in the program made stale.

    [[nodiscard]] std::uint64_t hits() const { return count > misses ? count - misses : 0; }
  };
  struct Site {
    Span span;
    std::string operation;  ///< Such as "read .x", "write .x", "call .area()", "call" or "create".
    LookUps lookUps;
    std::size_t plans = 0;        ///< That it holds now.
    std::string whyNotKept = {};  ///< A clause, if the model gave an answer that could not be kept.
  };

  struct Native {
    /// A function, or one loop of it.
    struct Piece {
      Span span;
      std::string function;
      bool isLoop = false;
      std::size_t compilations = 0;
      std::size_t bytes = 0;    ///< Of the last one.
      std::size_t inlined = 0;  ///< Calls, in the last one.
    };
    /// A place where machine code handed over to the interpreter.
    struct Exit {
      Span span;
      std::string reason;
      std::uint64_t count = 0;
    };

    double compileSeconds = 0;  ///< Part of the run's.
    std::vector<Piece> pieces;  ///< Both in source order.
    std::vector<Exit> exits;
  };

  double compileSeconds = 0;
  double runSeconds = 0;  ///< With the collections.
  double collectSeconds = 0;
  std::uint64_t steps = 0;
  std::uint64_t allocatedBytes = 0;
  std::uint64_t minorCollections = 0;
  std::uint64_t majorCollections = 0;
  LookUps lookUps;
  Native native;
  std::vector<Site> sites;  ///< Those that ran, in source order. Some are listed only under `countLookUps`.
};

}  // namespace paralox
