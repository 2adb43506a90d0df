#pragma once

#include <functional>
#include <vector>

#include "paralox/core/native/ir/ir.hpp"
#include "paralox/core/native/runtime/context.hpp"

namespace paralox::native {

struct Piece;

/// An `Exit` once its graph is gone: where machine code has each value that the interpreter needs.
class ExitRecord {
 public:
  /// `addressOf` gives where a constant is kept up to date, if the collector can move it.
  ExitRecord(const Exit& exit, Piece& of, const std::function<const Value*(const Node&)>& addressOf);

  /// Completes the frames from the saved registers, and puts the machine at the instruction.
  void restore(Context& context) const;

  Piece& piece;
  Insn* pc;
  Reason reason;
  std::uint64_t count = 0;

 private:
  struct Source {
    enum class Is : std::uint8_t { Bits, Pooled, Frame, Cell, General, Vector, Spill };

    Is is = Is::Bits;
    bool isInt = false;
    std::uint64_t payload = 0;
  };
  struct Planned {
    ShapeId shape;
    Kind kind;
    std::vector<Source> words;
  };

  std::uint32_t frame_;
  std::vector<std::pair<std::uint32_t, Source>> slots_;
  std::vector<Planned> cells_;
};

}  // namespace paralox::native
