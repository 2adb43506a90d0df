#pragma once

#include <optional>
#include <span>

#include "paralox/core/host/errors.hpp"
#include "paralox/core/host/options.hpp"
#include "paralox/core/model/query.hpp"

namespace paralox {

/// The port through which the core asks what objects mean. A model keeps no state and changes nothing,
/// so one may serve many machines, and it can't tell whether its answers are cached.
class Model {
 public:
  virtual ~Model() = default;

  /// `o.name` or `super.name`.
  virtual Plan read(Query& query) const = 0;
  /// `o.name = value`.
  virtual Plan write(Query& query) const = 0;
  /// `o.name(arguments)` or `super.name(arguments)`.
  virtual Plan send(Query& query) const = 0;
  /// `callee(arguments)`. The core itself calls built-ins, unwraps bound methods, and enters functions
  /// whose parameters match what is passed, unless they have annotations or a modifier of the model's.
  virtual Plan call(Query& query) const = 0;
  /// The start of a class declaration or an object literal, whose parents are the query's arguments.
  virtual Plan create(Query& query) const = 0;
  /// One member of that class or literal, which is the query's receiver.
  virtual Plan define(Query& query) const = 0;
  /// A `var` in that class or literal. Its argument is the variable's initializer, a method. It is offered
  /// twice: first to be kept, and then to be run now or not.
  virtual Plan declare(Query& query) const = 0;
  /// `a + b`, `a[i]` and the like, when an operand is an object. The left one is the receiver.
  virtual Plan operate(Query& query) const = 0;
  /// Whether an annotation, the receiver, admits the argument. If so, the plan is to do nothing.
  virtual Plan check(Query& query) const = 0;
  /// Whether reflection sees this slot of the receiver's own, or `clone` copies it.
  virtual bool reflects(Query& query, const Slot& slot) const = 0;

  /// Whether a value with this shape can be an annotation, or the second argument of `isa`.
  [[nodiscard]] virtual bool isType(const Shape& shape) const = 0;
  /// Throws unless `setParents` may give these parents to this value.
  virtual void checkParents(const Shape& object, std::span<const Shape* const> parents) const = 0;
  /// Merges the orders of several parents, each the parent and then its ancestors; nothing if it can't.
  [[nodiscard]] virtual std::optional<Types> linearize(std::span<const Types> orders) const = 0;
  /// What the core calls. A model overrides it only if its own work must keep to the run's limits.
  [[nodiscard]] virtual std::optional<Types> linearizeWithin(std::span<const Types> orders,
                                                             const RunOptions& /*limits*/) const {
    return linearize(orders);
  }
  /// What a trace says when an order comes from several parents.
  [[nodiscard]] virtual Event::Reason explainOrder() const = 0;
  /// The Lox code that it brings, which each machine loads before it compiles a program.
  [[nodiscard]] virtual std::vector<const Library*> libraries() const { return {}; }
};

}  // namespace paralox
