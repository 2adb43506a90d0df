#pragma once

#include <memory>

#include "paralox/core/native/ir/builder.hpp"
#include "paralox/core/native/translate/outlines.hpp"

namespace paralox::native {

/// A function or one of its loops, and how boldly to compile it.
struct Job {
  const Code& code;
  std::uint32_t pc;
  const Value* frame;  ///< As it is now. What a loop's variables hold is taken as typical.
  /// The code must not count on being compiled again: it covers what has never run, and plans yet to come.
  bool isLastTry;
  bool isWary;  ///< The program keeps changing its classes, so their plans are not built in.
};

struct Translation {
  Graph graph;
  Dependencies dependencies;
  std::size_t effort = 0;  ///< The nodes made, over all tries.
  std::size_t inlinedCalls = 0;
};

/// Turns bytecode and its cached plans into a graph. Null if it is too large.
std::unique_ptr<Translation> translate(Machine& machine, Outlines& outlines, const Job& job);

}  // namespace paralox::native
