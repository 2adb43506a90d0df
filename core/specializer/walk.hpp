#pragma once

#include <map>
#include <set>

#include "paralox/core/specializer/residual.hpp"
#include "paralox/core/vm/outline.hpp"

// The walk over a library's bytecode, with what is known of each value in its place.
//
// It hopes for the best: that every call can be put in line, that every loop can be unrolled, and that no
// list, box or closure need be made. One that is not made is "virtual". Where a hope fails, the walk notes
// that and starts again. So it never has to undo anything.
namespace paralox::specializer {

/// What is known of a value.
struct Known {
  enum class Sort : std::uint8_t { Nothing, Constant, InRegister, InCapture, Virtual };

  static Known constant(Value value) { return {Sort::Constant, kNoLiteral, value}; }
  static Known inRegister(Register reg) { return {Sort::InRegister, reg}; }

  [[nodiscard]] bool isConstant() const { return sort == Sort::Constant; }
  [[nodiscard]] bool isVirtual() const { return sort == Sort::Virtual; }
  [[nodiscard]] bool is(const Known& other) const {
    return sort == other.sort && (isConstant() ? value.is(other.value) : index == other.index);
  }

  static constexpr std::uint32_t kNoLiteral = ~0U;

  Sort sort = Sort::Nothing;
  std::uint32_t index =
      0;  ///< Of the register, capture or virtual cell, or of a literal among the constants.
  Value value = {};
};
using Knowns = std::vector<Known>;

/// Names a hope: the instruction or captured value that a virtual cell comes from, a function, or a loop.
using Hope = const void*;

/// Thrown to start again, with one hope fewer.
struct Retry {};

/// What all the tries at one function share.
struct Findings {
  std::set<Hope> failed;
  std::map<const Code*, Outline> outlines;
};

/// One try, with the closures that it has to make.
struct Attempt {
  struct VirtualCell {
    Kind kind;
    Hope hope;
    const Code* code = nullptr;  ///< Of a closure.
    Value contents = {};         ///< Of a map, which is only ever read.
    bool isFrozen = false;       ///< A real closure has a copy of its parts, so they must not change.
  };

  Machine& machine;
  LoadedLibrary& library;
  Findings& findings;
  Residual residual{machine, library};
  std::vector<VirtualCell> cells = {};
  std::vector<Hope> open = {};  ///< The calls and loops that are being put in line, outermost first.
  std::size_t steps = 0;

  [[nodiscard]] bool hasFailed(Hope hope) const { return findings.failed.contains(hope); }
  [[noreturn]] void fail(Hope hope) const {
    if (findings.failed.insert(hope).second) throw Retry();
    throw GiveUp();
  }
  /// For what can't be done in line.
  [[noreturn]] void failInnermost() const {
    if (open.empty()) throw GiveUp();
    fail(open.back());
  }
};

/// Writes one function of the residual code.
class Walk {
 public:
  Walk(Attempt& attempt, ResidualFunction& out) : attempt_(attempt), out_(out) {}

  /// Writes the whole of the function that the request is for.
  void start(const Specialization& request);

 private:
  /// One way through the code so far.
  struct Path {
    Knowns registers;                       ///< Of all the calls in progress.
    std::map<std::uint32_t, Knowns> parts;  ///< By virtual cell.
    std::uint32_t jump = 0;                 ///< With which it has been set aside.
  };
  using Paths = std::vector<Path>;
  using Moves = std::vector<std::pair<Register, Known>>;

  struct Activation {
    const Code& code;
    const Function& source;
    const Outline& outline;
    std::size_t base;
    Activation* caller;
    const Activation* declarer;  ///< Of a lifted function.
    std::vector<Paths> waiting;  ///< By instruction.
    Paths returned = {};
    std::uint32_t pc = 0;
  };

  /// How a call passes its arguments: as the program does, as `apply` does, or as `enter` does.
  enum class Passing { Plain, Checked, Unchecked };

  // specialize.cpp
  class Captures;
  Known listOfArguments(const Specialization& request);

  // walk.cpp
  /// Gives what the function returns, unless it is the outermost, whose returns are written out.
  Known run(const Code& code, const Known& closure, const Knowns& arguments, const Activation* declarer);
  void walk(std::uint32_t from, std::uint32_t to, bool isLoopBody);
  void step();
  void copy(Instruction instruction);
  void leave(const Known& result);
  void branch(std::optional<bool> isTaken, const Instruction& instruction);
  [[nodiscard]] const Activation& declarer(unsigned hops) const;
  const Outline& outlineOf(const Code& code);

  [[nodiscard]] const Instruction& current() const { return frame_->source.code[frame_->pc]; }
  [[nodiscard]] const Insn& loaded() const { return frame_->code.entry[frame_->pc]; }
  Known& at(Register reg) { return path_.registers[frame_->base + reg]; }
  void give(const Known& result) { at(current().a) = result; }
  Knowns inWindow(Register first, std::size_t count);
  std::uint32_t emit(const Instruction& instruction) { return out_.emit(instruction, position_); }
  /// Gives the instruction a new register for its result, and writes it.
  Known compute(Instruction instruction);
  void put(Register to, const Known& value);
  Register inRegister(const Known& value);
  void fillWindow(std::size_t first, std::span<const Known> values);

  // walk_merges.cpp
  Path setAside();
  void merge(Paths paths);
  void mergeAt(std::uint32_t pc);
  Known unite(const Paths& paths, const Knowns& values, Path& into, std::vector<Moves>& moves);
  void forgetDead(Path& path, const Registers& live) const;
  void loop(std::uint32_t start, const Loop& extent);
  void repeat(std::uint32_t start, const Loop& extent);
  void moveAtOnce(Moves moves);

  // walk_cells.cpp
  Known newVirtual(const Attempt::VirtualCell& cell, Knowns parts);
  [[nodiscard]] bool isVirtual(const Known& value, Kind kind) const {
    return value.isVirtual() && attempt_.cells[value.index].kind == kind;
  }
  Knowns& partsOf(const Known& cell) { return path_.parts.at(cell.index); }
  Knowns& toChange(const Known& cell);
  Known capture(const Known& closure, std::uint32_t index);
  Known newList(Hope hope, Knowns items);
  Known newBox(Hope hope, const Known& value);
  Known forReading(const Known& value);
  bool isAllConstant(const Known& cell);
  std::optional<std::size_t> indexIn(const Known& list, const Known& index, std::size_t beyond = 0);
  void makeClosure();
  Known carryInto(Walk& inner, const Known& value);
  bool stepOnCell();
  std::optional<Known> listBuiltIn(std::string_view name, const Knowns& arguments);

  // walk_calls.cpp
  Known call(const Known& callee, Knowns arguments, Passing passing);
  void dottedCall();
  [[nodiscard]] const Code* inlinable(const Known& callee, const Knowns& arguments, Passing passing);
  Known inlineCall(const Code& code, const Known& closure, const Knowns& arguments,
                   const Activation* declarer);
  std::optional<Known> callBuiltIn(std::string_view name, Knowns& arguments);
  std::optional<Known> askByName(std::string_view builtIn, const Knowns& arguments);
  Known enter(Value callee, const Knowns& arguments);
  Known ask(Op op, SiteInfo site, std::string_view name, const Known& subject, const Knowns& arguments);
  Known builtIn(std::string_view name);

  // walk_folds.cpp
  std::optional<Value> foldOperator();
  std::optional<bool> foldTest();
  std::optional<bool> areEqual(const Known& one, const Known& other);

  Attempt& attempt_;
  ResidualFunction& out_;
  Activation* frame_ = nullptr;
  Path path_;
  bool isAlive_ = true;
  Position position_ = kNowhere;
  /// The cells before this one are older than a loop that was not unrolled, which must not change them.
  std::size_t firstInLoop_ = 0;
};

}  // namespace paralox::specializer
