#pragma once

#include <optional>
#include <vector>

#include "paralox/core/code/code.hpp"
#include "paralox/core/model/query_context.hpp"

namespace paralox {

/// Where a recipe finds a value: in the window or in a constant, and there perhaps in a slot.
struct Location {
  static constexpr int kConstant = -1;

  Value constant = {};
  int operand = kConstant;
  bool inSlot = false;
  SlotAddress address = {};

  [[nodiscard]] Value holder(const Value* window) const {
    return operand == kConstant ? constant : window[operand];
  }
  [[nodiscard]] Value fetch(const Value* window) const {
    return inSlot ? address.in(holder(window).as()) : holder(window);
  }
  [[nodiscard]] bool isConstant() const { return operand == kConstant && !inSlot; }
  [[nodiscard]] bool isCallee() const { return operand == kCalleeSlot && !inSlot; }
  [[nodiscard]] bool isReceiver() const { return operand == kReceiverSlot && !inSlot; }
  [[nodiscard]] bool isInReceiver() const { return operand == kReceiverSlot && inSlot && address.isInline(); }
};

/// A plan in the form that runs: slots have become addresses, and what can't change has become a constant.
/// The slow path can carry out any recipe from its general part. `shortcut` says what a fast path may do.
struct Recipe {
  enum class Shortcut : std::uint8_t {
    EnterKnown,    ///< The source is a constant closure.
    Getter,        ///< The call only gives the slot `word` of its first parameter.
    FixedResult,   ///< The call only gives `result`.
    EnterFetched,  ///< The closure varies, but not its code.
    EnterOther,    ///< The same, on another receiver than the one in the window.
    CallFetched,   ///< Whatever the source holds.
    Native,
    Construct,      ///< Creates, and then as EnterKnown.
    ConstructFlat,  ///< Creates, and fills the slots from `copies`.
    LoadOwn,        ///< Each `Own` uses the word `word` of the receiver's own cell.
    LoadOwnNoMethod,
    Load,
    StoreOwn,
    AddOwn,
    Store,
    BindKnown,
    Nothing,  ///< A check has passed.
    None,
  };

  Shortcut shortcut = Shortcut::None;
  Plan::Action action = Plan::Action::None;
  /// How far into the window the callee's frame starts: 0 with a receiver, else 1.
  std::uint8_t frameOffset = 0;
  bool namesType = false;    ///< It is for a class declaration, so what it creates takes the site's name.
  bool givesResult = false;  ///< It creates an object, but gives the result of the call that follows.
  bool isReversed = false;   ///< The window's receiver becomes the argument.
  bool fitsArguments = false;
  bool bindsAnyFunction = false;
  bool paysForCallee = false;    ///< Its `cost` is a step that the callee does not take itself.
  bool ownsSource = false;       ///< Its source was made for it, so nothing else may hold that.
  std::optional<Kind> excluded;  ///< It is not for a source that holds a value of this kind.
  std::uint32_t word = 0;
  std::int32_t cost = 0;
  ShapeId shape = 0;  ///< Of what it creates, or of the receiver once a slot is added.
  Insn* entry = nullptr;
  Location source;
  std::uint32_t cellWords = 0;  ///< The size of what it creates; 0 if nothing.
  std::uint32_t argumentCount = 0;
  Value result;
  std::optional<Location> receiver;
  std::vector<Location> copies;

  [[nodiscard]] bool isFor(Value fetched) const { return !excluded || kindOf(fetched) != *excluded; }
  [[nodiscard]] bool creates() const { return cellWords != 0; }
  [[nodiscard]] bool calls() const { return action == Plan::Action::Call || action == Plan::Action::Enter; }

  template <class Visit>
  void eachValue(Visit visit) {
    visit(source.constant);
    visit(result);
    if (receiver) visit(receiver->constant);
    for (Location& copy : copies) visit(copy.constant);
  }
};

/// Asks the model, and turns its plan into a recipe.
Recipe writeRecipe(const QueryContext& context, const QuerySite& site, Value* window,
                   Assumptions& assumptions);

}  // namespace paralox
