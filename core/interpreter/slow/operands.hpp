#pragma once

#include "paralox/core/interpreter/slow_paths.hpp"
#include "paralox/core/vm/calls.hpp"

namespace paralox::slow {

/// The operands of the instruction that the machine is at.
struct Operands {
  explicit Operands(const Machine& machine) : insn(*machine.pc), frame(machine.fp) {}

  [[nodiscard]] Value& a() const { return frame[insn.a]; }
  [[nodiscard]] Value& b() const { return frame[insn.b]; }
  [[nodiscard]] Value& c() const { return frame[insn.c]; }
  [[nodiscard]] Value* window() const { return frame + insn.b; }
  [[nodiscard]] bool hasConstant() const { return infoOf(insn.op()).k != Operand::None; }

  const Insn& insn;
  Value* frame;
};

}  // namespace paralox::slow
