#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <optional>
#include <string>
#include <vector>

#include "paralox/multimethods/lookup.hpp"
#include "paralox/objmodel/object_model.hpp"

// Picking a method. Take the call `hit(Tanker(), Rock())`, where Tanker < Ship:
//
//     method                      ranks
//     hit(a: Ship, b: Rock)       2, 1       applies, and wins
//     hit(a: Ship, b)             2, Any     applies
//     hit(a: Rock, b: Rock)       none       does not apply, as a tanker is no rock
//
// A parameter's rank is the place of its annotation in its argument's order: 0 for the object itself, 1 for
// its class, and so on up. A method applies if every parameter has a rank. It wins if it ranks no worse than
// each of the others on every argument. Two methods can each be better on one argument, and then the rule
// `ambiguity` decides.
namespace paralox {

/// The choice of a method for one call. A receiver, if there is one, is just the first argument.
class Dispatch {
 public:
  enum class Sees { AllFunctions, OnlyMethods, OnlySetters };

  /// `OnlyMethods` leaves out the functions whose first parameter is neither `this` nor annotated.
  Dispatch(Query& query, const Holder& generic, const DispatchRules& rules, Sees sees);

  /// The best method of the innermost scope that has an applicable one. Throws if none is best.
  std::optional<Slot> choose();
  /// Every method: the applicable ones first, from the innermost scope out and then from left to right.
  std::vector<ObjectModel::Candidate> inOrder(std::size_t spareParameters);
  /// Whether any method could take the first argument, whatever the others are.
  bool takesFirstArgument();
  [[noreturn]] void noMethod();

 private:
  /// A parameter's annotation's place in its argument's order. Lower is nearer.
  using Rank = std::size_t;
  struct Method {
    Slot slot;
    std::optional<Rank>
        classRank;             ///< If it is from a class body, which stands for the annotation of `this`.
    bool isReversed = false;   ///< It is a `right` operator, whose `this` is the second argument.
    bool isOtherHalf = false;  ///< It is a `[]` that stands for a missing `[]=`, or the other way round.

    /// Which of its parameters takes an argument.
    [[nodiscard]] std::size_t parameterFor(std::size_t index) const { return isReversed ? 1 - index : index; }
    [[nodiscard]] bool takesByClass(std::size_t index) const { return classRank && parameterFor(index) == 0; }
    [[nodiscard]] const ParameterInfo& parameter(std::size_t index) const {
      return function().parameters[std::min(parameterFor(index), function().parameters.size() - 1)];
    }
    [[nodiscard]] const Function& function() const { return *slot.signature()->function; }
    [[nodiscard]] const Type* annotation(std::size_t index) const {
      const std::vector<Type*>& annotations = slot.signature()->annotations;
      return parameterFor(index) < annotations.size() ? annotations[parameterFor(index)] : nullptr;
    }
    [[nodiscard]] const Type* typeAt(std::size_t index) const {
      return takesByClass(index) ? slot.holder.type() : annotation(index);
    }
    /// By parameter, with the class of a method from a class body.
    [[nodiscard]] std::vector<const Type*> annotations() const {
      std::vector<const Type*> types;
      for (std::size_t i = 0; i < function().parameters.size(); ++i) types.push_back(typeAt(i));
      return types;
    }
    [[nodiscard]] bool isSameAs(const Method& other) const {
      return slot.index == other.slot.index && classRank == other.classRank && isReversed == other.isReversed;
    }
  };
  struct Applicable {
    Method method;
    boost::container::small_vector<Rank, 4> ranks;
  };

  Holder argument(std::size_t index);
  const Order& orderOf(std::size_t index);
  std::vector<Method> methodsOf(const Holder& generic);
  std::optional<Holder> scopeAround(const Holder& generic);
  std::optional<Slot> nextMethod();
  /// No worse on any argument. In two steps, better.
  bool beats(const Applicable& one, const Applicable& other);
  std::vector<Method> allMethods();
  std::optional<Rank> rank(const Method& method, std::size_t index);
  std::optional<Applicable> applicable(const Method& method, std::size_t spareParameters = 0);
  [[nodiscard]] const Name& name() const { return *generic_.shape().name; }

  // dispatch_members.cpp
  void addClassMethods(std::vector<Method>& methods);
  void addRightOperators(std::vector<Method>& methods);

  // dispatch_overloads.cpp: the rule `overload=two-step`
  enum class Fit { Better, Same, Worse, Unrelated };
  void addOverloads(std::vector<Method>& methods);
  void addOtherHalves(std::vector<Method>& methods, const Lookup& lookup);
  void keepNearest(std::vector<Method>& methods);
  std::optional<Holder> declaredTypeOf(std::size_t index);
  bool isUntypedNil(std::size_t index);
  [[nodiscard]] bool isPrimitive(const Type* type) const;
  [[nodiscard]] const Type* narrowTypeAt(const Method& method, std::size_t index) const;
  std::optional<Rank> rankOfNil(const Type& annotation);
  void narrow(std::vector<Applicable>& candidates, const std::vector<Method>& methods);
  Fit compare(const Method& one, const Method& other, std::size_t index);
  bool fitsBetter(const Method& one, const Method& other);
  Slot secondStep(const Method& chosen);

  // dispatch_messages.cpp
  std::string describeCall();
  static std::string annotationText(const Method& method, std::size_t index);
  static std::string describe(const Method& method);
  std::string whyNotApplicable(const Method& method);
  [[noreturn]] void ambiguous(const std::vector<Applicable>& methods);
  std::string howToSettle(const std::vector<Applicable>& methods);
  std::string whyBeaten(const Applicable& loser, const Applicable& first);
  void explain(const std::vector<Method>& methods, std::size_t applicableCount, const Applicable* first,
               bool isClear);

  Query& query_;
  Holder generic_;
  const DispatchRules& rules_;
  Members members_;
  Sees sees_;
  bool followsHome_;  ///< `super` starts the first argument's order after its home.
  /// By argument, and filled only on need: a plan then depends on just the arguments that mattered.
  boost::container::small_vector<std::optional<Order>, 3> orders_;
};

}  // namespace paralox
