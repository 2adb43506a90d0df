#pragma once

#include <array>
#include <boost/container/flat_map.hpp>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "paralox/core/runtime/shape.hpp"

namespace paralox {

using Types = std::vector<Type*>;

/// A list of parents, shared by every value that has just those, and what follows from it.
struct Lineage final : Record {
  explicit Lineage(Types list) : parents(std::move(list)) {}
  void trace(Tracer& tracer) override;
  void prune() override;

  const Types parents;
  /// The order of several parents. With one parent it is that parent and then its order, so none is kept.
  Types merged;
  bool ready = false;  ///< The order is worked out, and so are those of all ancestors.
  bool consistent = true;
  std::uint32_t depth = 0;             ///< Of its longest line of ancestors.
  Validity validity;                   ///< Of the order, and of which slots the ancestors have.
  std::unordered_set<Lineage*> heirs;  ///< Weak: the ready lineages that rely on this one.

  Shape* emptyShape = nullptr;
  std::uint32_t assignedFields = 0;  ///< How many the ancestors' methods suggest; 0 if not yet judged.
  /// By the room that new objects seem to need: the room that they have turned out to need.
  boost::container::flat_map<std::uint32_t, std::uint32_t> learnedRoom;
};

/// The identity of whatever can be an ancestor or an annotation: a class, a prototype, a built-in type.
struct Type final : Record {
  enum class SlotState : std::uint8_t { Untouched, Assumed, Changing };

  void trace(Tracer& tracer) override;
  void prune() override;

  Value object;
  Name* name = nullptr;
  Lineage* lineage = nullptr;   ///< Its parents.
  Lineage* children = nullptr;  ///< Of the values whose only parent it is.
  bool isBuiltIn = false;
  std::unordered_set<Lineage*> heirs;  ///< Weak: the ready lineages that list it.
  std::vector<SlotState> slotStates;   ///< Whether plans may treat a field's value as a constant.
};

/// A walk up a prepared lineage's order. An inconsistent lineage has only its first parents.
class Ancestors {
 public:
  Ancestors() = default;
  explicit Ancestors(const Lineage& lineage) { enter(lineage); }

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] Type* front() const { return rest_.front(); }
  void advance() {
    if (isMerged_) {
      rest_ = rest_.subspan(1);
    } else {
      enter(*front()->lineage);
    }
  }
  /// The first that passes the test, or null.
  template <class Test>
  Type* find(Test test) && {
    while (!empty() && !test(front())) advance();
    return empty() ? nullptr : front();
  }

 private:
  void enter(const Lineage& lineage) {
    isMerged_ = !lineage.merged.empty();
    rest_ = isMerged_ ? lineage.merged : lineage.parents;
  }

  std::span<Type* const> rest_;
  bool isMerged_ = false;
};

enum class BuiltInType : std::uint8_t { Any, Nil, Bool, Number, String, List, Map, Word, Function, Class };

/// Who descends from whom. `Any` is in no order: it comes after everything.
class Hierarchy {
 public:
  /// Merges orders, each a parent followed by its ancestors. Nothing means that it can't be done.
  using Linearizer = std::function<std::optional<Types>(std::span<const Types>)>;

  Hierarchy(Heap& heap, Names& names, Linearizer linearizer);

  [[nodiscard]] std::span<Type* const> builtInTypes() const { return builtIn_; }
  [[nodiscard]] Type& builtIn(BuiltInType type) const { return *builtIn_[static_cast<std::size_t>(type)]; }
  [[nodiscard]] Shape& base(Kind kind) const { return static_cast<Shape&>(heap_.shape(baseShape(kind))); }

  Lineage& lineageOf(const Types& parents);
  Lineage& childrenOf(Type& type);
  /// An object's identity as an ancestor. The first call gives the object a shape of its own.
  Type& typeOf(Cell* object);

  /// Works out the order, if a change has spoiled it.
  Lineage& prepare(Lineage& lineage);
  /// As `prepare`, but an inconsistent order is the program's error.
  Lineage& require(Lineage& lineage);
  bool isa(const Shape& shape, const Type& type);
  /// The nearest named type in a value's order, if any.
  const Name* typeName(const Shape& shape);

  /// The type has a new slot, new parents, or a new value in a slot that plans took for constant.
  static void changed(Type& type);
  /// Whether a plan may take this field's value for a constant, until `changed`.
  static bool assumeConstant(Type& type, std::uint32_t slot);
  static void willAssign(Type& type, std::uint32_t slot);

  void trace(Tracer& tracer);
  void sweep();

 private:
  void computeOrder(Lineage& lineage);

  Heap& heap_;
  Linearizer linearizer_;
  Lineage* orphans_;
  std::array<Type*, static_cast<std::size_t>(BuiltInType::Class) + 1> builtIn_{};
  std::map<Types, Lineage*> joint_;  ///< Weak: the lineages with several parents.
};

}  // namespace paralox
