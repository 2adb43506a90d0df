#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "paralox/core/observe/value_info.hpp"

namespace paralox {

/// One thing that a run did, in terms that mean the same under every model. So two runs agree for as long
/// as their events agree in all but `reasoning`.
///
/// An event is data, and no sentence: tools compare its identities and kinds, and only views put it in words.
/// The one exception is what a model says for itself in `reasoning`, since the core knows no model's rules.
struct Event {
  enum class Kind : std::uint8_t {
    Statement,  ///< One is about to run.
    Declare,    ///< A `var` got its first value.
    Variable,   ///< One was read.
    Assign,     ///< One was assigned.
    Read,       ///< `o.name`
    Write,      ///< `o.name = value`
    Send,    ///< `o.name(...)`, a word of a block, or an operator on an object, whose sign is then the name.
    Call,    ///< `f(...)`
    Create,  ///< The start of a class declaration or an object literal.
    Error,   ///< Any other operation failed.
    /// An operation that entered a function has its result. The event has that operation's span, depth, name
    /// and callee, so it stands at the same place in two runs even if they ran different functions.
    Return,
    Closure,  ///< A function's declaration or expression was evaluated, and made `value`.
    Method,   ///< The method `value` was added to `subject`: a class, an object or a generic function.
  };

  /// One object or scope in which the model looked for a name.
  struct Search {
    enum class Place : std::uint8_t {
      Value,
      NewObject,  ///< The one that this operation is about to make, so `holder` is unset.
      TopLevel,   ///< For this and the next, `holder` is that scope's generic function.
      LocalScope,
    };
    enum class Sought : std::uint8_t { Field, Method };

    Place place;
    Sought sought;
    bool found;
    ValueInfo holder;
    std::string name;  ///< Not always the event's: a construction looks for `init`.
  };
  /// A method that the model weighed.
  struct Candidate {
    enum class Standing : std::uint8_t { NoMatch, Applies, Chosen };

    ValueInfo method;
    std::string className;  ///< Of the class in whose body it is written, if any.
    Standing standing;
    std::string verdict;  ///< The model's clause on why it won, lost, or did not apply.
  };
  /// A rule that decided something.
  struct Reason {
    std::string rule;  ///< The rule's name, such as "this"; empty if it is the model's own nature.
    std::string text;  ///< The model's clause, such as "reading a method binds it to its receiver".

    bool operator==(const Reason&) const = default;
  };
  struct Reasoning {
    std::vector<Search> searches;
    std::vector<Candidate> candidates;
    std::vector<Reason> reasons;
  };

  Kind kind;
  Span span;
  std::size_t depth = 0;  ///< How many calls are in progress.
  /// Of the variable, member, class or function. For a plain call, the callee's, if it has one.
  std::string name = {};
  bool isSuper = false;
  Kind returnsTo = Kind::Call;  ///< For a Return: the kind of the operation that it completes.
  /// The receiver, or the callee of a plain call. A Return has one only if it completes a Read.
  std::optional<ValueInfo> subject = {};
  std::vector<ValueInfo> arguments = {};  ///< For a Create, the parents.

  // What came of it.
  /// What was read, written, made or returned, or what a built-in gave. An operation that enters a function
  /// is reported as it starts, so its result comes later, in a Return.
  std::optional<ValueInfo> value = {};
  /// The function that it ran. A read or a write has one if an accessor or a model's function answered it.
  std::shared_ptr<const FunctionInfo> callee = {};
  /// The object that it acted on: `this` in the callee, or the one whose slot a Write set.
  std::optional<ValueInfo> target = {};
  /// For a variable: the name in the declaration that was meant. Its line is 0 for a built-in.
  Span declaration = {};
  std::optional<std::string> error = {};  ///< The message, which is also what `attempt` gives the program.

  Reasoning reasoning = {};

  /// The operator that it stands for, if any.
  [[nodiscard]] std::optional<Operator> op() const { return operatorNamed(name); }
  /// Whether it only adds detail to the run's statements, look-ups and uses of variables.
  [[nodiscard]] bool isDetail() const {
    return kind == Kind::Return || kind == Kind::Closure || kind == Kind::Method;
  }
};

}  // namespace paralox
