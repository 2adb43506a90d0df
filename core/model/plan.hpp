#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/runtime/type.hpp"

// The words in which a model thinks and answers. It looks at values as holders, finds slots in them, and
// returns a plan that says what to do with a slot. A plan is data and not code, so the engine can cache it,
// compile it, and show it in a trace.
namespace paralox {

struct Slot;
class Reporter;

/// A value as a model may know it: by its shape, and never by what its slots hold. So whatever a model
/// concludes is true of every value with that shape. A holder lasts only as long as its query.
class Holder {
 public:
  [[nodiscard]] const Shape& shape() const { return *shape_; }
  [[nodiscard]] Kind kind() const { return shape_->kind; }
  /// Its identity as an ancestor, if it has ever been one or has a name.
  [[nodiscard]] const Type* type() const { return shape_->type; }

  /// Whether the two came from the same place. Two arguments may be one object, but no plan can know.
  [[nodiscard]] bool isSameAs(const Holder& other) const {
    return operand_ == other.operand_ && value_.is(other.value_);
  }

  /// The value itself, for a plan to call.
  [[nodiscard]] Slot itself() const;
  [[nodiscard]] std::optional<Slot> field(const Name& name) const;
  /// Oldest first.
  [[nodiscard]] std::vector<Slot> fields() const;
  /// The newest method of this name.
  [[nodiscard]] std::optional<Slot> method(const Name& name) const;
  /// Fields and methods, oldest first.
  [[nodiscard]] std::vector<Slot> slots() const;
  /// Newest first, whatever their modifiers. A generic function's methods are its slots.
  [[nodiscard]] boost::container::small_vector<Slot, 2> methods(const Name& name) const;
  /// The initializers of the `var`s of this name that it has kept, newest first. They are not among its
  /// methods.
  [[nodiscard]] boost::container::small_vector<Slot, 2> variables(const Name& name) const;
  /// Oldest first.
  [[nodiscard]] std::vector<Slot> variables() const;

 private:
  friend class Adoption;
  friend class Order;
  friend class Query;
  friend class RecipeWriter;
  static constexpr int kConstant = -1;

  /// Whether it is one and the same value for every run of the plan.
  [[nodiscard]] bool isFixed() const { return operand_ == kConstant || shape_->isSingleton; }

  Holder(const Shape& shape, Value value, int operand, Reporter* reporter = nullptr)
      : shape_(&shape), value_(value), reporter_(reporter), operand_(operand) {}

  const Shape* shape_;
  Value value_;         ///< Unset for an object that is yet to be made.
  Reporter* reporter_;  ///< Hears of every search, so any model can be traced.
  int operand_;         ///< Which operand it is, or `kConstant` if it is the same for every run of the plan.
};

/// A place from which a plan takes a value.
struct Slot {
  static constexpr std::uint32_t kItself = ~0U;

  Holder holder;
  std::uint32_t index;

  [[nodiscard]] const Name& name() const { return *holder.shape().slot(index).name; }
  /// The shape of the function here, if the holder's shape fixes it; else null.
  [[nodiscard]] const Shape* signature() const {
    return index == kItself ? &holder.shape() : holder.shape().slot(index).method;
  }
  /// Whether it holds a method or a variable's initializer that is marked so.
  [[nodiscard]] bool is(Modifier modifier) const {
    return function() != nullptr && function()->modifiers.has(modifier);
  }
  [[nodiscard]] const Function* function() const {
    return signature() != nullptr ? signature()->function : nullptr;
  }
};

/// A model's answer: what to do, now and whenever the same question comes up with the same shapes.
/// To refuse, a model throws `RuntimeError`; that is never cached.
struct Plan {
  enum class Action : std::uint8_t { None, Load, Select, Store, AddField, AddMethod, Call, Enter };

  /// Gives what is in the slot. If that is a method and there is a receiver, it is bound to that.
  static Plan load(const Slot& slot, std::optional<Holder> receiver = {}) {
    return {Action::Load, slot, receiver};
  }
  /// Gives a new method that calls a generic function, bound if there is a receiver.
  static Plan select(const Holder& generic, std::optional<Holder> receiver = {}) {
    return {Action::Select, generic.itself(), receiver};
  }
  static Plan store(const Slot& field) { return {Action::Store, field}; }
  /// It has the query's name, unless another is given.
  static Plan addField(const Name* name = nullptr) { return {.action = Action::AddField, .name = name}; }
  static Plan nothing() { return {Action::None}; }
  /// A published method also makes its name mean the top level's generic function.
  static Plan addMethod(bool published = false) {
    return {.action = Action::AddMethod, .publishes = published};
  }
  /// Calls whatever is in the slot, passing the receiver only if that is a method.
  static Plan call(const Slot& slot, std::optional<Holder> receiver = {}) {
    return {Action::Call, slot, receiver};
  }
  /// Runs a function with no more checks of annotations. A receiver becomes its first parameter.
  static Plan enter(const Slot& function, std::optional<Holder> receiver = {}) {
    return {Action::Enter, function, receiver};
  }
  /// Makes the object from `Query::newObject`, with copies of some fields, and gives it.
  static Plan create(const Holder& object, std::vector<Slot> fields = {}) {
    return {.action = Action::None, .created = object, .copies = std::move(fields)};
  }
  /// After creating, runs `init`, a call whose result is dropped.
  [[nodiscard]] Plan then(const Plan& init) && {
    Plan plan = init;
    plan.created = created;
    plan.copies = std::move(copies);
    plan.before.insert(plan.before.begin(), before.begin(), before.end());
    return plan;
  }

  /// After creating, runs a call whose result stands in for the new object.
  [[nodiscard]] Plan thenGive(const Plan& call) && {
    Plan plan = std::move(*this).then(call);
    plan.givesResult = true;
    return plan;
  }

  Action action;
  std::optional<Slot> slot = {};
  std::optional<Holder> receiver = {};
  std::optional<Holder> created = {};
  std::vector<Slot> copies = {};
  bool publishes = false;
  bool givesResult = false;
  const Name* name = nullptr;
  /// Something that is done to the receiver, or to the new object, around the call.
  struct Step {
    enum class Does : std::uint8_t {
      Run,               ///< The method in the slot runs. Any parameters but `this` are nil.
      RunWithArguments,  ///< It gets the call's arguments.
      Become,            ///< The slot is a class itself, and the object is its instance from here on.
      Label,  ///< The `name` of the object's shape is the label, up to the next such step or `Become`.
    };

    Slot slot;
    Does does = Does::Run;
    const Name* label = nullptr;
  };
  std::vector<Step> before = {};
  std::vector<Step> after = {};
  /// The function may have other parameters than there are arguments. Extra ones are dropped, and missing
  /// ones are nil.
  bool fitsArguments = false;
  bool bindsAnyFunction = false;  ///< A load binds the receiver even to a function that does not list `this`.
  /// The call is of a getter. It gets no arguments, and what it gives is called with them.
  bool callsResult = false;
  /// For an operator that the right operand answers: the left one is passed as the argument.
  bool isReversed = false;
  /// For a call: `this` is what this slot of the `receiver` holds, and not the receiver itself.
  std::optional<std::uint32_t> receiverSlot = {};
  const Type* annotation = nullptr;  ///< Of the field that it loads, which is then the read's declared type.
};

}  // namespace paralox
