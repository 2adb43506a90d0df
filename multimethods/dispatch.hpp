#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <string>
#include <vector>

#include "paralox/objmodel/object_model.hpp"

namespace paralox {

struct DispatchRules {
  bool leftToRight;    ///< The leftmost difference settles what would be ambiguous.
  bool declaredTypes;  ///< An argument counts as its parameter's annotation.
};

/// The choice of a method for one call. A receiver, if there is one, is just the first argument.
class Dispatch {
 public:
  enum class Sees { AllFunctions, OnlyMethods };

  /// `OnlyMethods` leaves out the functions whose first parameter is neither `this` nor annotated.
  Dispatch(Query& query, const Holder& generic, DispatchRules rules, Sees sees);

  /// The best method of the innermost scope that has an applicable one. Throws if none is best.
  std::optional<Slot> choose();
  /// Whether any method could take the first argument, whatever the others are.
  bool takesFirstArgument();
  [[noreturn]] void noMethod();

 private:
  /// A parameter's annotation's place in its argument's order. Lower is nearer.
  using Rank = std::size_t;
  struct Method {
    Slot slot;
    std::optional<Rank>
        classRank;  ///< If it is from a class body, which stands for the annotation of `this`.
  };
  struct Applicable {
    Method method;
    boost::container::small_vector<Rank, 4> ranks;
  };

  Holder argument(std::size_t index);
  const Order& orderOf(std::size_t index);
  std::vector<Method> methodsOf(const Holder& generic);
  std::vector<Method> allMethods();
  std::optional<Rank> rank(const Method& method, std::size_t index);
  std::optional<Applicable> applicable(const Method& method);
  Slot best(const std::vector<Applicable>& methods);

  [[nodiscard]] const Name& name() const { return *generic_.shape().name; }
  std::string describeCall();
  [[nodiscard]] std::string describe(const Method& method) const;

  Query& query_;
  Holder generic_;
  DispatchRules rules_;
  Sees sees_;
  /// By argument, and filled only on need: a plan then depends on just the arguments that mattered.
  boost::container::small_vector<std::optional<Order>, 3> orders_;
};

}  // namespace paralox
