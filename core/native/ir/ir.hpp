#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <deque>
#include <set>
#include <vector>

#include "paralox/core/code/code.hpp"
#include "paralox/core/native/ir/sorts.hpp"

// A graph in static single assignment form, one step above machine code.
//
// No node's value outlives a `Call` or an `Interpret`. Before those, all that is live is in the
// interpreter's own frames, so the collector, an error or an invalidation needs nothing from machine code.
namespace paralox::native {

/// How a node's value is held. A `Tagged` one is a `Value`.
enum class Rep : std::uint8_t { None, Tagged, Int, Raw, Double };

// clang-format off
enum class Ir : std::uint8_t {
  // In no block.
  Constant, FrameAddress,
  Virtual,       // A cell that has not been allocated, and may never be.
  // Without effects.
  Phi,
  LoadSlot,      // Register `imm` of the outermost frame.
  Load,          // base, index?: `width` bytes at `imm`.
  Untag, BitsOf, DoubleOf, IntToDouble, Truncate,
  Add, Subtract, Multiply, Divide, Min, Max, Negate, Abs, Sqrt, Floor, Ceil,
  Offset,        // An Int plus `imm`, which can't overflow.
  ShiftRight, Modulo,
  Test,          // A condition, as true or false.
  ShapeOf, KindOf,  // Of any value.
  Combine,       // Ints: a * `imm` + b, which can't overflow.
  Probe,         // The stub for some shapes in the `StubTable` at `imm`, or null.
  Flat,          // As `Strings::flatAlready`, but nil for null.
  FrameBelow, FrameDistance,
  Allocate,      // A zeroed cell whose header is `imm`.
  // These leave on overflow.
  IntAdd, IntSubtract, IntMultiply,
  // With effects.
  StoreSlot,
  Store,         // base, value, index?
  Barrier,       // base, value, owner, index?: comes just before that store.
  Count,         // Adds one to the counter at an address.
  Prefetch,      // The cells that follow this one.
  Guard, Spend, CheckStack,
  Helper,        // Calls the function at `imm`, which can't collect.
  Call,          // entry: of the function whose frame starts at register `imm`.
  Interpret,     // instruction: in the frame that starts at register `imm`.
  // The end of a block.
  Jump, Branch,
  Switch,        // index: into the bytes at `imm`, which number its successors.
  Return, Exit,
};
// clang-format on

/// On integers `Below` is unsigned. On doubles all are false for NaN.
enum class Test : std::uint8_t { Same, Below, Less, LessEqual, Equal, Truthy, HasBits };

/// Why machine code hands over to the interpreter. The first few are wrong guesses about an instruction.
// clang-format off
enum class Reason : std::uint8_t {
  Type, Shape, Range, Overflow,
  Unreached, Helper, LoopEnd, Poll, Stack, Uncompiled, Changed,
};
// clang-format on

struct Block;
struct Node;

/// What a `Virtual` node's cell would hold.
struct VirtualCell {
  Node* node;
  ShapeId shape;
  Kind kind;
  boost::container::small_vector<Node*, 6> words;  ///< Null for a word that is still zero.
  Node* real = nullptr;                            ///< Once it has been allocated.

  bool operator==(const VirtualCell&) const = default;
};

/// What it takes to go on in the interpreter: the registers that memory does not have yet.
struct Exit {
  Reason reason;
  Insn* pc;
  std::uint32_t frame;
  std::vector<std::pair<std::uint32_t, Node*>> slots;
  std::vector<VirtualCell> cells;

  bool operator==(const Exit&) const = default;

  template <class Visit>
  void eachNode(Visit visit) const {
    for (const auto& slot : slots) visit(slot.second);
    for (const VirtualCell& cell : cells) {
      for (Node* word : cell.words) {
        if (word != nullptr) visit(word);
      }
    }
  }
};

/// Where a node's value is, for all its life.
struct Home {
  enum class Is : std::uint8_t { Nowhere, Register, Spill };

  Is is = Is::Nowhere;
  std::uint16_t index = 0;

  bool operator==(const Home&) const = default;
};

struct Node {
  Ir op;
  Rep rep = Rep::None;
  Test test = Test::Same;
  bool negated = false;
  std::uint8_t width = sizeof(Value);
  Sorts sorts = kAny;
  std::int64_t imm = 0;
  boost::container::small_vector<Node*, 3> in = {};
  const Exit* exit = nullptr;

  // Set by the allocator.
  bool isUsed = false;
  Home home = {};
  std::uint32_t number = 0;
  std::uint32_t liveAcross = 0;  ///< For a `Helper`: general registers, and from bit 16 vector registers.

  [[nodiscard]] bool isConstant() const { return op == Ir::Constant; }
  [[nodiscard]] bool isInBlock() const { return op > Ir::Virtual; }
  [[nodiscard]] std::uint64_t bits() const { return static_cast<std::uint64_t>(imm); }
  /// Of a constant.
  [[nodiscard]] Value value() const {
    return rep == Rep::Int ? Value(static_cast<double>(imm)) : Value::fromBits(bits());
  }
};

struct Block {
  std::vector<Node*> nodes;  ///< Phis come first.
  boost::container::small_vector<Block*, 2> predecessors;
  boost::container::small_vector<Block*, 2> successors;  ///< Of a branch: if true, and if false.
  std::uint32_t order = 0;
  std::uint32_t loopDepth = 0;
  bool isCold = false;
  bool isLoopHeader = false;
};

/// Constants that code looks up by a computed index.
using Table = std::vector<std::uint8_t>;

struct Graph {
  std::deque<Node> nodes;
  std::deque<Block> blocks;  ///< The first is the entry.
  std::deque<Exit> exits;
  std::set<Table> tables;
  std::uint32_t extent = 0;  ///< Where the furthest frame that it makes starts.
};

}  // namespace paralox::native
