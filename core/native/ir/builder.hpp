#pragma once

#include <vector>

#include "paralox/core/native/ir/path.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox::native {

/// What compiled code takes for granted. When any of it changes, the code goes.
struct Dependencies {
  std::vector<Watched*> watched;
  std::vector<Validity*> validities;
  std::vector<ShapeId>
      calleeShapes;  ///< Guarded by number with no stub behind them, so they must be watched.
  bool mayWatchShapes = true;
};

/// Makes a graph, and optimises as it goes: it folds constants, reuses what an earlier node has computed or
/// checked, and puts off allocating a cell until it escapes. It knows values and memory, but no bytecode.
///
/// All that it knows is in the current `Path`, `at`. A path that turns out impossible is dead, and what is
/// emitted on it goes nowhere, so callers seldom need to check.
class Builder {
 public:
  Builder(Machine& running, Graph& graph, Dependencies& assumed)
      : machine(running), dependencies(assumed), graph_(graph) {}

 protected:
  // builder.cpp: nodes, conversions and conditions.
  Node* constant(Value value);
  Node* integer(std::int64_t value) { return literal(Ir::Constant, Rep::Int, value, kInt); }
  Node* raw(std::uint64_t bits) {
    return literal(Ir::Constant, Rep::Raw, static_cast<std::int64_t>(bits), kAny);
  }
  Node* address(const void* pointer) { return raw(reinterpret_cast<std::uintptr_t>(pointer)); }
  Node* frameAddress(std::uint32_t slot) { return literal(Ir::FrameAddress, Rep::Raw, slot, kAny); }
  Node* emit(Node node);
  /// A node without effects, unless there is one like it already.
  Node* compute(Ir op, Rep rep, Node* a, Node* b = nullptr, std::int64_t imm = 0, Sorts sorts = kAny);

  [[nodiscard]] Node* recall(const Fact& question) const { return at.recall(question); }

  [[nodiscard]] Sorts sortsOf(const Node* value) const { return at.sortsOf(value); }
  bool is(Node* value, Sorts sorts) { return isWithin(sortsOf(value), sorts); }
  void narrow(Node* value, Sorts sorts);
  /// The best node for a value: a constant, a double, or the cell that was allocated for it.
  Node* current(Node* value);
  Node* tagged(Node* value);
  /// In a form that can be stored as a `Value`.
  Node* storable(Node* value) { return value->rep == Rep::Int ? toDouble(value) : escape(value); }
  // These two check nothing. What is no number becomes NaN.
  Node* toDouble(Node* value);
  Node* toInt(Node* value);
  Node* requireNumber(Node* value);
  /// An Int or a Raw with the same value. Only if `isExact` must it tell -0 from 0.
  Node* requireWhole(Node* value, Rep rep, bool isExact);

  Condition compare(Test test, Node* a, Node* b);
  Condition isNumber(Node* value) { return sortTest(value, kNumber, false, kFirstNonNumber); }
  Condition isCell(Node* value) { return sortTest(value, kCell, true, kFirstCell); }
  Condition isTruthy(Node* value);
  Condition isSame(Node* a, Node* b);
  Node* truthOf(const Condition& condition);

  // builder_paths.cpp and builder_merges.cpp: branches, exits and merges.
  [[nodiscard]] bool isAlive() const { return at.block != nullptr; }
  Block* newBlock();
  void resume(Path path);
  Path takePath() { return std::exchange(at, {}); }
  /// Goes on where the condition holds, and gives the path where it does not.
  Path fork(const Condition& condition);
  /// A path for each number in the table, up to `count`.
  std::vector<Path> forkBy(Node* index, const Table& arms, std::size_t count);
  /// Goes on where it holds. The rest leaves, or joins `misses` if there is such a list.
  void require(const Condition& condition, Reason reason);
  void miss(Reason reason) { require(Condition::always(false), reason); }
  void leave(Reason reason);
  const Exit* exitFor(Reason reason);
  void jumpTo(Block* target);
  /// Goes on where all the paths meet.
  void merge(std::vector<Path> paths);
  Node* newPhi(Block* block, Sorts sorts);
  Node* convert(Node* value, Rep rep);

  // builder_memory.cpp: registers, loads, stores and calls.
  Node* read(std::uint32_t slot);
  void write(std::uint32_t slot, Node* value) { at.slots[slot] = {current(value), true}; }
  /// Stores every register, so that the frames are as the interpreter would have them.
  void flush();
  /// After a call only constants and sorts are still known.
  void forgetAfterCall();
  void forget(Aliases aliases);

  struct Place {
    Node* base;
    std::int64_t offset;
    Alias alias;
    Node* index = nullptr;
    std::uint8_t width = sizeof(Value);
  };
  Node* load(Place place, Rep rep = Rep::Tagged, Sorts sorts = kAny);
  /// With an owner it stores a `Value` in a cell, behind the write barrier.
  void store(Place place, Node* value, Node* owner = nullptr);
  Node* loadWord(Node* cell, std::uint32_t word, Alias alias, Sorts sorts = kAny);
  void storeWord(Node* cell, std::uint32_t word, Alias alias, Node* value);

  /// It can't collect, so values stay in registers. `changes` is the memory that it may write.
  Node* callHelper(HelperFunction helper, const std::vector<Node*>& arguments, Sorts result,
                   Aliases changes = 0);

  // builder_cells.cpp: allocation and shapes.
  /// A virtual cell, which costs nothing unless it escapes.
  Node* newCell(ShapeId shape, Kind kind, std::size_t bodyWords);
  Node* allocate(ShapeId shape, Kind kind, std::size_t bodyWords);
  /// Stores into a cell that nothing else can see yet.
  void initialize(const Place& place, Node* value);
  /// Allocates the value, if it is a virtual cell.
  Node* escape(Node* value);
  void escapeAll();
  VirtualCell* virtualCell(const Node* value);
  std::vector<VirtualCell> reachableCells();

  std::optional<ShapeId> knownShape(Node* value);
  Node* shapeOf(Node* value);
  Condition hasShape(Node* value, ShapeId shape);
  void requireShape(Node* value, ShapeId shape);
  void assumeShape(Node* value, ShapeId shape) { learn(hasShape(value, shape), true); }
  void changeShape(Node* object, ShapeId next);
  [[nodiscard]] const Shape& shapeWithId(ShapeId id) const {
    return static_cast<Shape&>(machine.heap.shape(id));
  }

  [[nodiscard]] Graph& graph() const { return graph_; }

  Machine& machine;
  Dependencies& dependencies;
  Path at;
  std::vector<Path>* misses =
      nullptr;  ///< If set, wrong guesses gather here for a fallback, and do not exit.
  // Where an exit would go on.
  Insn* position = nullptr;
  std::uint32_t frameBase = 0;
  std::uint32_t loopDepth = 0;

 private:
  Node* literal(Ir op, Rep rep, std::int64_t imm, Sorts sorts);
  void remember(const Fact& fact);
  void replace(const Node* old, Node* better);
  Condition sortTest(Node* value, Sorts sorts, bool isAbove, std::uint64_t bound);
  void learn(const Condition& condition, bool truth);
  Node* emitTest(Ir op, const Condition& condition);
  std::optional<ShapeId> lastingShape(Value value);

  template <class Work>
  auto within(Path& path, Work work) {
    std::swap(at, path);
    auto result = work();
    std::swap(at, path);
    return result;
  }
  bool allocateWhereTheyDiffer(std::vector<Path>& paths);
  Node* join(std::vector<Path>& paths, Path& merged, const std::vector<Node*>& values);
  SlotState joinSlot(std::vector<Path>& paths, Path& merged, std::uint32_t slot);
  void joinKnowledge(std::vector<Path>& paths, Path& merged);

  Graph& graph_;
  HashMap<std::pair<std::int64_t, int>, Node*> literals_;
  std::uint32_t blockCount_ = 0;
  std::uint32_t callCount_ = 0;
};

}  // namespace paralox::native
