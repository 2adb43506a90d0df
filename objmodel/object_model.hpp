#pragma once

#include "paralox/core/model/model.hpp"
#include "paralox/objmodel/members.hpp"
#include "paralox/objmodel/rules.hpp"
#include "paralox/objmodel/variant.hpp"

// What the three built-in models have in common, and so what a new model can start from. It settles two
// things for all of them: what `this` is when a method is read or called (the rule `this`), and in what order
// several parents are searched (the rule `mro`). It also holds Lox's error messages, and what is done with an
// accessor, an operator or a `var` in a class once it is found (object_model_members.cpp). Where to look for
// a member, which is what makes a model, it leaves open.
namespace paralox {

/// The base of a model: the rules `this` and `mro`, calls of functions, and Lox's errors.
class ObjectModel : public Model {
 public:
  explicit ObjectModel(const Settings& settings) : ObjectModel(MemberRules(settings)) {}
  explicit ObjectModel(const MemberRules& rules);

  /// Checks a function's arguments and enters it, and hands anything else to `construct`.
  Plan call(Query& query) const override;
  /// Every member is a field, unless a model says otherwise.
  Plan define(Query& query) const override { return definingField(query); }
  /// Keeps each `var`, and evaluates it at once unless it is for the instances.
  Plan declare(Query& query) const override;
  /// Asks the left operand, and then the right.
  Plan operate(Query& query) const override;
  Plan check(Query& query) const override;
  /// Reflection sees all but private fields, and a clone gets everything.
  bool reflects(Query& query, const Slot& slot) const override;
  [[nodiscard]] std::optional<Types> linearize(std::span<const Types> orders) const override;
  [[nodiscard]] Event::Reason explainOrder() const override;

  // The steps of an answer, for a model that is built on this one.
  [[nodiscard]] const MemberRules& memberRules() const { return memberRules_; }
  /// Reads the member that was found in the slot. A getter is run.
  [[nodiscard]] Plan reading(Query& query, const Slot& found) const;
  /// Calls the member that was found in the slot.
  [[nodiscard]] virtual Plan calling(Query& query, const Slot& found) const;
  /// Makes an instance of a type, with its variables, and runs no `init`.
  [[nodiscard]] virtual Plan instantiate(Query& query, const Holder& type) const;

  /// Gives the receiver a method.
  [[nodiscard]] virtual Plan addingMethod() const { return Plan::addMethod(); }

  struct Candidate {
    Slot slot;
    bool applies;
  };
  /// What a call with the query's arguments could run under this name: those that apply first, and of
  /// them the best first. `spare` is how many more parameters than arguments they must have to apply.
  [[nodiscard]] virtual std::vector<Candidate> candidates(Query& query, const Name& name,
                                                          std::size_t spare) const;

  /// Where a member is sought: the receiver and its ancestors, or for `super` what follows the home.
  static Order searchOrder(Query& query);
  /// Where `super` searches: the receiver's order after the home, or else the home's own ancestors.
  static Order orderAfterHome(Query& query, const Holder& receiver);
  /// For a construction that found no `init`.
  static void requireNoArguments(const Query& query);
  [[noreturn]] static void wrongCount(std::size_t expected, std::size_t got);
  /// Lox's error for a member that the receiver does not have.
  [[noreturn]] static void noSuchProperty(Query& query);

  [[noreturn]] static void noSetter(Query& query);
  /// For what is about to go into an annotated place. `what` starts the message, as "Field" does.
  static void requireType(Query& query, const Holder& value, const Type& type, std::string_view what);

  /// Lox's error for operands that no method takes.
  [[noreturn]] static void noSuchOperator(Query& query);

 protected:
  /// A call of a value for which `isType` holds and which is not built in.
  virtual Plan construct(Query& query, const Holder& type) const = 0;

  /// Who is `this` in a method from the slot.
  [[nodiscard]] virtual Holder self(const Slot& /*slot*/, const Holder& receiver) const { return receiver; }
  /// The same, but a static method always gets a class.
  [[nodiscard]] Holder selfFor(Query& query, const Slot& slot) const;
  /// What a method that is read from the slot is bound to under the `this` rule: `self`, or nothing.
  [[nodiscard]] std::optional<Holder> binding(Query& query, const Slot& slot, const Holder& self) const;
  /// Adds to `creation` a call of the `init` that was found. Without one, there can be no arguments.
  Plan initializing(Query& query, Plan creation, const std::optional<Slot>& init) const;
  /// Has a plan that creates an object give it the variables that its classes declare.
  Plan withVariables(Query& query, Plan creation) const;
  /// Under `private=branded`, keeps the private methods of its ancestors from a literal that a plan creates.
  Plan withoutBrands(Query& query, Plan creation) const;
  /// Whether the query is the `super.init(...)` in an `init`.
  static bool isSuperInit(const Query& query);
  /// That call, of the `init` that was found, with what the rules want around it.
  Plan initializingParents(Query& query, const std::optional<Slot>& init) const;
  /// The answer to a read that found nothing.
  Plan missingMember(Query& query) const;
  /// Sets the field of a literal or a `var`.
  Plan definingField(Query& query) const;
  /// For a member that is being declared under `private=branded`.
  void refuseSecondBrand(Query& query) const;
  /// Whether a parameter with an annotation takes nil too.
  [[nodiscard]] virtual bool admitsNil() const { return false; }
  /// The parents of a class or literal, each checked.
  std::vector<Holder> parents(Query& query) const;
  void checkParent(const Shape& parent) const;

  /// The first slot that `find`, such as `&Holder::method`, gives for any holder along the order.
  static std::optional<Slot> findAlong(const Order& order,
                                       std::optional<Slot> (Holder::*find)(const Name&) const,
                                       const Name& name);
  /// Sets the receiver's own field, adding it if need be.
  static Plan writeOwn(Query& query);
  /// `o.name = value`, in full: it runs a setter, checks an annotation, and follows the rule `write`.
  Plan assigning(Query& query) const;
  /// The last part of that, once it is known to be for a field. `found` is that field, if there is one yet.
  Plan storing(Query& query, const Members& members, const std::optional<Slot>& found) const;
  /// `v.f(x)` on a string, list or map is the built-in `f(v, x)`.
  static std::optional<Plan> sendToCollection(Query& query);

 private:
  Plan callFunction(Query& query, const Holder& callee) const;
  [[noreturn]] static void wrongType(const std::string& subject, const std::string& wanted,
                                     const std::string& got);
  [[nodiscard]] Slot pastHoles(Query& query, const Slot& found) const;
  [[nodiscard]] bool isReplacedByMethod(Query& query, const Members& members) const;
  void refusePrivateInit(Query& query) const;
  [[nodiscard]] bool bindsAsDescriptor(Query& query, const Slot& slot) const;

  MemberRules memberRules_;
};

}  // namespace paralox
