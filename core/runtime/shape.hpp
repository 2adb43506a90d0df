#pragma once

#include <boost/container/small_vector.hpp>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "paralox/core/heap/kind.hpp"
#include "paralox/core/heap/name.hpp"
#include "paralox/core/support/hash_map.hpp"

// A shape is what other engines call a hidden class or a map. An object holds only its values and the number
// of its shape. The names of its slots, and its parents, are in the shape, which it shares with all objects
// that were built alike.
namespace paralox {

struct Code;
struct Function;
struct Lineage;
struct Shape;
struct SlotAddress;
struct Type;

/// A slot is a field, which can be assigned, or a method, which can't. The shape of a method's closure
/// is part of its slot's identity, so an object's shape fixes the code and annotations of its methods.
struct SlotInfo {
  Name* name;
  Shape* method;
};

/// The slots of a run of shapes that each add one to the last. Each shape sees a prefix.
class SlotTable {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(slots_.size()); }
  const SlotInfo& operator[](std::uint32_t index) const { return slots_[index]; }
  void add(SlotInfo slot);
  void truncate(std::uint32_t count);
  /// The newest slot of this name before `end`.
  [[nodiscard]] std::uint32_t findBefore(const Name& name, std::uint32_t end) const;

  std::uint32_t tracedCount = 0;  ///< During a major collection: the longest prefix that a live shape sees.

 private:
  void index(std::uint32_t slot);

  std::vector<SlotInfo> slots_;
  // Only a long table has these.
  std::unique_ptr<HashMap<const Name*, std::uint32_t>> newest_;
  std::vector<std::uint32_t> previous_;
};

/// All that a plan may assume about a value: its kind, its parents, and which slots it has, and where.
struct Shape final : Record {
  /// How a shape differs from the one that it was derived from.
  using Edge = std::pair<const void*, const void*>;

  void trace(Tracer& tracer) override;
  void prune() override;

  [[nodiscard]] const SlotInfo& slot(std::uint32_t index) const { return (*table)[index]; }
  [[nodiscard]] std::optional<std::uint32_t> findField(const Name& field) const;
  /// Newest first.
  [[nodiscard]] boost::container::small_vector<std::uint32_t, 2> findMethods(const Name& method) const;
  /// For the engine, in shape_tree.hpp.
  [[nodiscard]] inline SlotAddress addressOf(std::uint32_t index) const;

  ShapeId id = 0;
  Kind kind = Kind::Object;
  bool isSingleton = false;  ///< Only one value will ever have it.
  std::uint32_t count = 0;
  std::uint32_t capacity = 0;  ///< Slots that fit in the cell itself.
  std::shared_ptr<SlotTable> table;
  Lineage* lineage = nullptr;
  Type* type = nullptr;  ///< If the value can be an ancestor.

  Name* name = nullptr;  ///< Of a function, or the label that a plan gave an object.

  // For functions.
  const Code* code = nullptr;
  const Function* function = nullptr;
  std::vector<Type*> annotations;  ///< By parameter, null for none; empty if no parameter has one.
  Type* result = nullptr;          ///< The annotation of its result, or of the variable that it initializes.

  Shape* origin = nullptr;  ///< The shape that it was derived from, if any.
  Edge edge;                ///< The step that led here from `origin`.
  /// Weak. Most shapes have one successor at most, which needs no table.
  Shape* successor = nullptr;
  std::unique_ptr<HashMap<Edge, Shape*>> successors;
};

}  // namespace paralox
