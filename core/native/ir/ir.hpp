#pragma once

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <deque>
#include <set>
#include <vector>

#include "paralox/core/code/code.hpp"
#include "paralox/core/native/ir/sorts.hpp"

// The compiler's intermediate representation (IR): a graph of basic blocks in static single assignment form,
// one step above machine code and the same for every processor. Each node is one operation and stands for its
// result. Where paths meet, a phi picks the value of the path that was taken.
//
// The code is speculative: a `Guard` checks a guess, and a wrong one takes an `Exit` back to the interpreter.
//
// No node's value outlives a `Call` or an `Interpret`. Before those, all that is live is in the
// interpreter's own frames, so the collector, an error or an invalidation needs nothing from machine code.
// verifier.hpp lists the other rules, and signatures.cpp what each operation takes and gives.
namespace paralox::native {

struct Context;

/// A function for machine code to call, on `Context::arguments`. It gives unset to make that code leave.
using HelperFunction = std::uint64_t (*)(Context&) noexcept;

inline constexpr std::size_t kMostHelperArguments = 6;
/// Of each class, general and vector, on any processor.
inline constexpr std::size_t kMostMachineRegisters = 32;
inline constexpr std::size_t kMostSpills = 512;

/// A value's representation: how its bits are to be read.
enum class Rep : std::uint8_t {
  None,    ///< The node gives no value.
  Tagged,  ///< A `Value`.
  Int,     ///< 32 bits with a sign. The upper half of its register is zero.
  Raw,     ///< 64 bits that the collector takes for a number: an address, or a wide integer.
  Double,  ///< In a vector register.
};

// clang-format off
enum class Ir : std::uint8_t {
  // In no block: each use makes these afresh.
  Constant,
  FrameAddress,  // Of register `imm` of the outermost frame.
  Virtual,       // A cell that has not been allocated, and may never be.
  // Without effects.
  Phi,
  LoadSlot,      // Register `imm` of the outermost frame.
  Load,          // base, index?: `width` bytes at `imm`.
  Untag,         // The address of a cell.
  BitsOf, DoubleOf,  // The same bits in the other class of register.
  IntToDouble,
  Truncate,      // Towards zero. What does not fit gives any number.
  Add, Subtract, Multiply, Divide,
  Min, Max,      // For NaN, and for zeros of two signs, these give their second operand.
  Negate, Abs, Sqrt, Floor, Ceil,
  Offset,        // An Int plus `imm`, which can't overflow.
  Advance,       // An address plus `imm`.
  ShiftRight, Modulo,
  BitAnd, BitOr, BitXor,  // Neither operand is negative.
  Test,          // A condition, as true or false.
  ShapeOf, KindOf,  // Of any value.
  Combine,       // Ints: a * `imm` + b, which can't overflow.
  Probe,         // The stub for some shapes in the `StubTable` at `imm`, or null.
  Flat,          // As `Strings::flatAlready`, but nil for null.
  FrameBelow, FrameDistance,  // Follow, and make, a lifted function's link to its declarer's frame.
  Allocate,      // A zeroed cell whose header is `imm`.
  // These leave on overflow.
  IntAdd, IntSubtract, IntMultiply,
  // With effects.
  StoreSlot,
  Store,         // base, value, index?
  Barrier,       // base, value, owner, index?: the collector's write barrier, just before that store.
  Count,         // Adds one to the counter at an address.
  Prefetch,      // The cells that follow this one.
  Guard,         // Leaves unless its condition holds.
  Spend,         // Takes a step, and leaves if a collection or a limit is due.
  CheckStack,    // Leaves unless there is room for `Graph::extent`.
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

/// A deoptimisation point, with what it takes to go on in the interpreter: the registers that memory does not
/// have yet, and the cells that they refer to but that were never allocated.
struct Exit {
  Reason reason;
  Insn* pc;
  std::uint32_t
      frame;  ///< Where the innermost inlined frame starts. This and the slots count from the outermost.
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

/// Where a node's value is, for all its life: a register of its class, or a spill slot in the `Context`.
struct Home {
  enum class Is : std::uint8_t { Nowhere, Register, Spill };

  Is is = Is::Nowhere;
  std::uint16_t index = 0;

  bool operator==(const Home&) const = default;
};

/// Registers of the processor: a bit for each general one, and above those for each vector one.
using RegisterSet = std::uint64_t;

constexpr std::size_t bitOfRegister(std::size_t index, bool isVector) {
  return index + (isVector ? kMostMachineRegisters : 0);
}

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
  RegisterSet liveAcross = 0;  ///< For a `Helper`: the registers that must come back unchanged.

  [[nodiscard]] bool isConstant() const { return op == Ir::Constant; }
  [[nodiscard]] bool isInBlock() const { return op > Ir::Virtual; }
  [[nodiscard]] bool hasEffects() const { return op >= Ir::StoreSlot; }
  [[nodiscard]] bool endsBlock() const { return op >= Ir::Jump; }
  [[nodiscard]] bool isCall() const { return op == Ir::Call || op == Ir::Interpret; }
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

  /// Calls `visit(phi, input)` with what this block passes to each phi of its successors.
  template <class Visit>
  void eachPhiInput(Visit visit) const {
    for (const Block* to : successors) {
      const auto index =
          std::find(to->predecessors.begin(), to->predecessors.end(), this) - to->predecessors.begin();
      for (auto phi = to->nodes.begin(); (*phi)->op == Ir::Phi; ++phi) visit(**phi, *(*phi)->in[index]);
    }
  }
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
