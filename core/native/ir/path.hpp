#pragma once

#include <optional>
#include <vector>

#include "paralox/core/native/ir/ir.hpp"

// What the builder knows at one point of the code. It is copied where paths part, and where they meet only
// what all of them know is kept.
namespace paralox::native {

/// An alias class: a family of places in memory. A store can change only what is in its own family, so what
/// was loaded from the others is still good. Fields and globals are spread over several families each.
using Alias = std::uint8_t;

inline constexpr Alias kTimeless = 0;  ///< Never changes.
inline constexpr Alias kShapes = 1;
inline constexpr Alias kListHeaders = 2;
inline constexpr Alias kItems = 3;
inline constexpr Alias kBoxes = 4;
inline constexpr Alias kCaptures = 5;
inline constexpr Alias kVolatile = 6;  ///< Never remembered.
inline constexpr Alias kFirstField = 8;
inline constexpr Alias kFirstGlobal = 40;

using Aliases = std::uint64_t;

constexpr Aliases only(Alias alias) { return Aliases{1} << alias; }
inline constexpr Aliases kAllGlobals = ~Aliases{0} << kFirstGlobal;

inline constexpr Aliases kAllFields = ~Aliases{0} << kFirstField & ~kAllGlobals;

constexpr Alias fieldAlias(std::uint32_t slot) { return kFirstField + slot % (kFirstGlobal - kFirstField); }

constexpr std::int64_t offsetOfWord(std::uint32_t word) {
  return sizeof(Cell) + std::int64_t{word} * sizeof(Value);
}

/// That an operation on some nodes gives `result`, so it need not be done again.
struct Fact {
  Ir op;
  Alias alias;
  Node* a;
  Node* b;
  std::int64_t imm;
  Node* result;
  std::uint8_t width = 0;

  [[nodiscard]] bool isAbout(const Fact& other) const {
    return a == other.a && op == other.op && imm == other.imm && b == other.b && alias == other.alias &&
           width == other.width;
  }
};

/// One of the interpreter's registers.
struct SlotState {
  Node* value = nullptr;  ///< Null if only memory has it.
  bool isDirty = false;   ///< Memory does not have it.
  Sorts sorts = kAny;     ///< If only memory has it.
};

/// One way through the code so far, and all that is known at its end.
struct Path {
  [[nodiscard]] Node* recall(const Fact& question) const {
    for (auto fact = facts.rbegin(); fact != facts.rend(); ++fact) {
      if (fact->isAbout(question)) return fact->result;
    }
    return nullptr;
  }
  [[nodiscard]] Sorts sortsOf(const Node* value) const {
    if (value->rep != Rep::Tagged || !value->isInBlock()) return value->sorts;
    for (const auto& [node, sorts] : narrowed) {
      if (node == value) return sorts;
    }
    return value->sorts;
  }
  Block* block = nullptr;        ///< Null if it can't be taken.
  std::vector<SlotState> slots;  ///< Of the outermost frame, and those inlined into it.
  std::vector<VirtualCell> cells;
  std::vector<Fact> facts;
  std::vector<std::pair<Node*, Sorts>> narrowed;
  std::uint32_t lastCall = 0;  ///< Tells whether there has been a call since some earlier point.
};

/// Something to branch on, and what each outcome teaches.
struct Condition {
  static Condition always(bool truth) { return {.known = truth}; }

  Condition operator!() const {
    Condition opposite = *this;
    opposite.negated = !negated;
    if (known) opposite.known = !*known;
    return opposite;
  }

  Test test = Test::Same;
  Node* a = nullptr;
  Node* b = nullptr;
  bool negated = false;
  std::optional<bool> known = {};

  // What `subject` may be if the test itself, before any negation, holds or fails.
  Node* subject = nullptr;
  Sorts ifHolds = kAny;
  Sorts ifFails = kAny;
  ShapeId shapeIfHolds = 0;
};

}  // namespace paralox::native
