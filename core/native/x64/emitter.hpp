#pragma once

#include <deque>
#include <functional>

#include "paralox/core/native/backend/moves.hpp"
#include "paralox/core/native/runtime/piece.hpp"
#include "paralox/core/native/x64/assembler.hpp"
#include "paralox/core/native/x64/glue.hpp"

namespace paralox::native {

/// Writes the x86-64 code for one graph, a node at a time. What seldom runs, such as an exit, goes after all
/// the blocks. Every node writes its result last, since that may be where one of its inputs was.
class Emitter : Assembler {
 public:
  Emitter(CodeSpace& codeSpace, std::span<std::uint8_t> room, const Glue& glue, const Graph& graph,
          Piece& piece, Compiled& compiled)
      : Assembler(codeSpace, room), glue_(glue), graph_(graph), piece_(piece), compiled_(compiled) {}

  /// Gives the code's size.
  std::size_t write(const std::vector<Block*>& blocks);

 private:
  /// The processor's conditions, each followed by its opposite. `Identical` is of doubles, and not NaN.
  enum class Flags : std::uint8_t {
    Equal,
    NotEqual,
    Below,
    AboveEqual,
    Above,
    BelowEqual,
    Less,
    GreaterEqual,
    LessEqual,
    Greater,
    Identical,
    Different
  };
  static Flags opposite(Flags flags) { return static_cast<Flags>(static_cast<unsigned>(flags) ^ 1U); }

  // emit.cpp
  static std::uint32_t slotOffset(std::int64_t slot) {
    return static_cast<std::uint32_t>(slot) * sizeof(Value);
  }
  /// Where the collector keeps a constant up to date; null if it never moves.
  const Value* movableAddress(const Node& constant);
  Address spill(Home home) { return data(&context.spills[home.index]); }
  void loadInto(const Reg64& to, const Node& node);
  Reg64 use(const Node& node, const Reg64& scratch);
  Xmm use(const Node& node, const Xmm& scratch);
  /// Calls `instruction` with a register, an address or a small constant.
  template <class Instruction>
  void withOperand(const Node& node, bool isWide, Instruction instruction) {
    if (node.isConstant() && (!isWide || Xbyak::inner::IsInInt32(node.bits())))
      return instruction(static_cast<std::uint32_t>(node.imm));
    if (node.isConstant())
      return instruction(movableAddress(node) != nullptr ? data(movableAddress(node)) : pooled(node.bits()));
    instruction(sized(use(node, rdx), isWide));
  }
  template <class Instruction>
  void withDouble(const Node& node, Instruction instruction) {
    if (node.home.is == Home::Is::Register) return instruction(Xmm(node.home.index));
    instruction(node.isConstant() ? pooled(node.bits()) : spill(node.home));
  }
  Reg64 target(const Node& node) { return node.home.is == Home::Is::Register ? Reg64(node.home.index) : rax; }
  Xmm vectorTarget(const Node& node) {
    return node.home.is == Home::Is::Register ? Xmm(node.home.index) : xmm15;
  }
  void define(const Node& node, const Reg64& value);
  void define(const Node& node, const Xmm& value);

  // emit_control.cpp
  Label& newLabel() { return labels_.emplace_back(); }
  /// A label for code out of the way, which `body` writes later.
  Label& outOfLine(std::function<void()> body);
  Label& exitOf(const Node& node);
  Flags compare(const Node& node);
  void jumpIf(Flags flags, const Label& label);
  void setIf(Flags flags);

  void copy(const Move& move);
  void setPhis(const Block& block);
  void goTo(const Block* block);
  void jumpByTable(const Block& block, const Node& end);
  void endBlock(const Block& block, const Node& end);

  // emit_operations.cpp
  void operation(const Node& node);

  // emit_memory.cpp
  Xbyak::RegExp placeOf(const Node& node, const Node* index);
  void load(const Node& node);
  void store(const Xbyak::RegExp& place, const Node& value, std::uint8_t width);
  void barrier(const Node& node);
  void allocate(const Node& node);
  void inspect(const Node& node);
  void probe(const Node& node);

  // emit_arithmetic.cpp
  void doubleArithmetic(const Node& node);
  void intArithmetic(const Node& node);
  void bitwise(const Node& node);
  void modulo(const Node& node);

  // emit_calls.cpp
  void poll(const Node& node);
  void helper(const Node& node);
  void callFunction(const Node& node);

  const Glue& glue_;
  const Graph& graph_;
  Piece& piece_;
  Compiled& compiled_;
  std::deque<Label> labels_;  ///< The first are the blocks'.
  std::deque<std::function<void()>> outOfLine_;
  HashMap<const Exit*, Label*> exitLabels_;
  HashMap<std::uint64_t, Value*> cells_;
  const Block* following_ = nullptr;
};

}  // namespace paralox::native
