#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "paralox/core/host/host.hpp"
#include "paralox/core/host/options.hpp"
#include "paralox/core/model/order.hpp"
#include "paralox/core/model/place.hpp"
#include "paralox/core/observe/event.hpp"

namespace paralox {

class ProgramState;
struct Assumptions;
struct Library;
struct Marshalled;
struct QueryContext;
struct QuerySite;

/// One question for a model, and its only view of the running program. The query notes whatever the
/// model looks at, and the plan is reused just as long as that holds, so no answer can go stale.
class Query {
 public:
  [[nodiscard]] Question question() const;
  /// Of the member, the class or what is checked. An operator's is its sign. A plain call has none.
  [[nodiscard]] const Name& name() const;
  [[nodiscard]] const Name& initName() const;
  [[nodiscard]] const Name& nameFor(std::string_view text) const;
  [[nodiscard]] bool isSuper() const;
  /// Whether the receiver is written as `this`.
  [[nodiscard]] bool isOnThis() const;
  /// All that the compiler knows of the place, such as whether a read is for a call.
  [[nodiscard]] const SiteInfo& site() const;
  /// Which operator is asked for, if the question is about one.
  [[nodiscard]] std::optional<Operator> op() const;
  /// The innermost method in which the question is written, if any.
  [[nodiscard]] const Function* enclosingMethod() const;
  /// Where the question is written. A word's has no one place.
  [[nodiscard]] std::optional<Place> place() const;
  /// Where a function, or a variable's initializer, is declared.
  [[nodiscard]] static Place placeOf(const Shape& function);
  /// The class whose body this is, if the receiver descends from it or a global of its name holds it.
  std::optional<Holder> classOf(const Scope& body);
  /// Which of `Model::libraries` puts the question on its own behalf; null if the program does.
  [[nodiscard]] const Library* library() const;
  /// False for a plain call, unless it is of a method that was bound or found on an object.
  [[nodiscard]] bool hasReceiver() const { return hasReceiver_; }
  /// Not counting the receiver. The value of a write is its one argument.
  [[nodiscard]] std::size_t argumentCount() const;

  Holder callee();
  Holder receiver();
  Holder argument(std::size_t index);
  /// For a class declaration: the words before `class`. Its `Type` will have them too.
  [[nodiscard]] std::span<const std::string_view> classModifiers() const;
  /// For a class or literal: from here on, these are its parents.
  void replaceParents(std::vector<Holder> parents) { parents_ = std::move(parents); }
  /// The class or literal in which `super` is written.
  Holder home();
  /// For a class declaration: the class that had its name. See `BindingRules::passesEarlierClass`.
  std::optional<Holder> earlierClass();
  /// The argument's declared type, if it has one that still fits. See `BindingRules::passDeclaredTypes`.
  std::optional<Holder> declaredType(std::size_t index);
  /// The same for the receiver. That of `this` is the class in which it is written.
  std::optional<Holder> declaredReceiver();
  [[nodiscard]] Holder nil() const;
  /// 0 for `Number`, false for `Bool`, and nil for any other type.
  [[nodiscard]] Holder zeroOf(const Type* type) const;

  /// The value itself, if it is an object, and then its ancestors.
  Order order(const Holder& value);
  /// The ancestors of an object or, for a class, those that it gives its instances.
  Order ancestors(const Holder& type);
  /// A type and its ancestors: the order of a child of it, without the child.
  Order lineOf(const Holder& type);
  [[nodiscard]] bool isAny(const Type* type) const;
  bool isa(const Holder& value, const Type& type);
  /// The value's class, as messages name it.
  [[nodiscard]] std::string typeName(const Holder& value) const;

  // For members that have modifiers, or are declared with `var`.
  /// True if the program has no such member of this name, so that a search for one can be saved.
  bool isPlain(const Name& name);
  /// False if no class or literal of the program has a `var`.
  [[nodiscard]] bool hasVariables() const;
  /// Whether the question is written in the same class body or literal as the member.
  [[nodiscard]] bool isBeside(const Slot& member) const;
  /// Whether one of the holder's methods, other than a static one, assigns a field of this name on `this`.
  [[nodiscard]] static bool assigns(const Holder& holder, const Name& name);
  /// Whether the program anywhere uses a member of this name in this way.
  bool isUsed(const Name& name, MemberUse use);
  /// If a field is being defined for a `var`: that variable's initializer.
  [[nodiscard]] const Function* variable() const;
  /// A name for a field that no other declaration and no text can mean: that of a kept `var`, or of
  /// `variable()`.
  [[nodiscard]] static const Name& uniqueName(const Slot& variable);
  [[nodiscard]] const Name& uniqueName() const;

  /// The identity of a value for which `Model::isType` holds.
  const Type& typeOf(const Holder& value);
  /// A class or prototype, as an annotation or a list of parents names it.
  Holder holderOf(const Type& type);
  std::vector<Holder> parentsOf(const Holder& value);

  // These look past shapes, at values. The plan is dropped when what they read changes. Where that can't be
  // watched, as with an argument or an instance's field, the plan is for this once only.
  Holder valueIn(const Slot& slot);
  /// If it does not, a plan that loads or calls this very slot is kept, and tests the value each time.
  bool holds(const Slot& field, Kind kind);
  /// Nothing unless it is nil, a Boolean, a number or a string.
  std::optional<HostValue> plainValue(const Holder& value);
  std::vector<Holder> itemsOf(const Holder& list);
  /// The value of the program's top-level variable, if it has one now.
  std::optional<Holder> global(const Name& name);
  /// What is turned on for a switch of the model's, the latest first. The plan is guarded on that.
  std::vector<Holder> switchedOn(std::string_view name);

  /// The plan to call a library's function, the first of the marshalled values, on one list: the receiver, if
  /// there is one, and then the arguments or the value to write. Its handles stand for what some slots hold.
  /// A read whose function always gives the same becomes a load of that, unless the plan `mustCall`.
  Plan run(const Library& library, const Marshalled& function, const std::optional<Holder>& receiver,
           const std::function<Slot(std::uint32_t handle)>& slotFor, bool mustCall = false);

  /// A function that puts this question again, from the same place but on the library's behalf. It takes the
  /// receiver or the object that is called, if there is one, and then the arguments or the value to write.
  /// This is for a read, a write, a field's definition, an operator, a dotted call, and a plain call.
  Holder forwarder(const Library& library);

  /// An object or class for `Plan::create` to make. From here on it is the receiver.
  Holder newObject(Kind kind, std::span<const Holder> parents);

  /// The innermost generic function of the query's name, from where the code is written.
  Holder nearestGeneric();
  Holder topGeneric(const Name& name);
  /// The generic of the same name one scope further out; nothing after the top level's.
  std::optional<Holder> outerGeneric(const Holder& generic);
  [[nodiscard]] static bool isTopLevel(const Holder& generic) { return generic.shape().isSingleton; }
  /// Whether any class body or literal has a published method of this name.
  bool isPublished(const Name& name);

  [[nodiscard]] std::optional<Holder> builtIn(const Name& name) const;
  /// Whether the built-in's first parameter can be such a value.
  [[nodiscard]] static bool accepts(const Holder& builtIn, const Holder& value);

  /// The plan is for this once only. `why` is a clause for `--stats`, and must outlive the machine.
  void askEachTime(const char* why = "the model asks for that");
  /// Null as long as the plan can be kept.
  [[nodiscard]] const char* whyNotKept() const;

  [[nodiscard]] const RunOptions& options() const;
  /// Counts towards the program's limit. Steps for ordinary work would make the count depend on the caches.
  void spend(std::uint64_t steps);

  /// Writes a line to the program's standard error, to help in debugging a model.
  void log(std::string_view text) const;

  // For traces. Searches of holders are recorded without the model's help; these add the reasons.
  [[nodiscard]] bool explains() const { return reporter_ != nullptr; }
  /// Whether a trace is being made, and the slot now holds a method. No plan may depend on this.
  [[nodiscard]] bool explainsMethodIn(const Slot& slot) const;
  /// `rule` is the name of the rule that decided, or empty; `text` is a clause.
  void because(std::string_view rule, std::string_view text) const;
  /// Says how a method fared in a choice among several. `verdict` is a clause.
  void weigh(const Slot& method, Event::Candidate::Standing standing, std::string verdict) const;

 private:
  friend class Adoption;
  friend class RecipeWriter;
  friend class Reflection;

  Query(const QueryContext& context, const QuerySite& site, Value* window, Assumptions& assumptions);

  Holder operand(std::size_t position);
  /// A holder for a value that the plan takes for a constant. The plan is dropped when its shape changes.
  Holder watched(Value value);
  std::optional<Holder> passedType(std::uint8_t which, const std::function<Holder()>& value);
  [[nodiscard]] Holder constant(Value value) const;
  /// Whether the plan will be dropped if this field of a class or prototype is assigned.
  bool watch(const Slot& field);
  /// What the slot holds now. The plan is dropped when that changes, or else is not kept at all.
  Value pin(const Slot& slot);
  /// Works out the lineage's order, and makes the plan depend on it.
  Lineage& rely(Lineage& lineage);
  Order orderFrom(std::optional<Holder> first, Lineage& lineage);

  const QueryContext& context_;
  ProgramState& state_;
  const QuerySite& site_;
  Value* window_;
  Assumptions& assumptions_;
  Reporter* reporter_;
  bool hasReceiver_;
  // The core follows a plan to call a known function with a second query, about that call.
  std::optional<Holder> callee_;
  std::optional<Holder> receiver_;
  std::optional<std::vector<Holder>> parents_;
  bool isReversed_ = false;
  std::optional<std::pair<Slot, Kind>> excluded_;  ///< What `holds` has denied.
};

}  // namespace paralox
