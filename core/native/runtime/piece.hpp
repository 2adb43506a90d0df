#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "paralox/core/native/runtime/exits.hpp"

namespace paralox::native {

/// Machine code, and what must last as long as it does.
struct Compiled {
  const void* entry = nullptr;
  std::size_t bytes = 0;
  std::deque<ExitRecord> exits;
  std::set<Table> tables;
  std::vector<Value*> cells;          ///< Its constants that can move.
  Record* watch = nullptr;            ///< Hears from the validities that it relies on.
  std::vector<ShapeId> calleeShapes;  ///< If one is collected, its number may come to mean another.
};

/// A unit of compilation: a function, or one of its loops, that may be worth compiling. A loop is entered in
/// the middle of a running function, which is known as on-stack replacement.
struct Piece {
  [[nodiscard]] bool isLoop() const { return pc != code->entry; }

  Insn* pc = nullptr;
  const Code* code = nullptr;
  std::unique_ptr<Compiled> compiled;
  std::uint32_t heat = 0;      ///< From the samples that found the interpreter in it.
  std::uint32_t setbacks = 0;  ///< Each doubles the heat that it needs.
  std::uint32_t compilations = 0;
  std::uint32_t invalidations = 0;
  std::int64_t profit = 0;     ///< Steps run, less the cost of coming and going, in steps.
  bool isHopeless = false;     ///< It is left to the interpreter for good.
  bool isProvisional = false;  ///< It was compiled before it had ever run.
};

}  // namespace paralox::native
