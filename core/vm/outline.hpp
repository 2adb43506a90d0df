#pragma once

#include <bitset>
#include <map>
#include <vector>

#include "paralox/core/vm/machine.hpp"

namespace paralox {

/// A function with a larger frame is neither specialized nor compiled to machine code.
inline constexpr std::size_t kMostRegisters = 256;
using Registers = std::bitset<kMostRegisters>;

/// The instructions from a backward jump's target up to the last such jump.
struct Loop {
  std::uint32_t end = 0;  ///< Just past it.
  Registers assigned;
};

/// What can be told from one function's bytecode alone: which registers are live where, and where its loops
/// are.
struct Outline {
  Outline(const Machine& machine, const Code& code);

  /// What is needed after the call at this instruction, whether it returns or fails, but for its result.
  [[nodiscard]] Registers liveAcross(const Code& code, std::size_t call) const;

  bool isSupported = true;
  bool assignsCaptures = false;
  std::vector<Registers> live;          ///< Before each instruction.
  Registers shared;                     ///< Lifted functions may read and write these at any call.
  std::map<std::uint32_t, Loop> loops;  ///< By start.
};

}  // namespace paralox
