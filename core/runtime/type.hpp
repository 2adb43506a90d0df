#pragma once

#include <boost/container/flat_map.hpp>
#include <span>
#include <unordered_set>
#include <vector>

#include "paralox/core/heap/value.hpp"
#include "paralox/core/runtime/shape.hpp"

// The nodes of the graph of inheritance. A type is something that can be a parent, and a lineage is a list of
// parents. Values with the same parents share a lineage, so their order of ancestors is worked out once.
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
  Validity validity;                   ///< Killed when the order changes, or an ancestor gains a slot.
  std::unordered_set<Lineage*> heirs;  ///< Weak: the ready lineages that rely on this one.

  Shape* emptyShape = nullptr;
  std::uint32_t assignedFields = 0;  ///< How many the ancestors' methods suggest; 0 if not yet judged.
  /// Maps a first guess at the slots that new objects need to how many they have turned out to need.
  boost::container::flat_map<std::uint32_t, std::uint32_t> learnedRoom;
};

/// The identity of whatever can be an ancestor or an annotation: a class, a prototype, a built-in type.
struct Type final : Record {
  enum class SlotState : std::uint8_t { Untouched, Assumed, Changing };

  void trace(Tracer& tracer) override;
  void prune() override;

  Value object;
  Name* name = nullptr;
  std::span<const std::string_view> modifiers;  ///< Those of a class's declaration.
  Lineage* lineage = nullptr;                   ///< Its parents.
  Lineage* children = nullptr;                  ///< The lineage of the values whose only parent it is.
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

}  // namespace paralox
