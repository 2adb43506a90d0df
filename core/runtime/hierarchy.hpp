#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "paralox/core/runtime/shape_tree.hpp"
#include "paralox/core/runtime/type.hpp"

namespace paralox {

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

  /// A stand-in for a class that is yet to be declared. Nothing descends from it.
  Value makeForward(Name& name);
  /// Gives a new class the identity of its stand-in, which annotations have taken already.
  void complete(Value forward, Cell* declared);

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
