#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paralox/core/syntax/diagnostic.hpp"

namespace paralox {

/// One thing that a run did, in terms that mean the same under every model. So two runs agree for as long
/// as their events agree in all but `reasoning`.
///
/// Values are short descriptions: `3`, `"text"`, `[1, 2, ...]`, `Lamp` for a class or named object,
/// `Lamp#2` or `object#3` for the 2nd or 3rd object made, `<fn where>`, `<fn at line 4>` if it has
/// no name, `<fn where of Lamp#2>` if it is bound.
struct Event {
  enum class Kind : std::uint8_t {
    Statement,  ///< One is about to run.
    Declare,    ///< A `var` got its first value.
    Variable,   ///< One was read.
    Assign,     ///< One was assigned.
    Read,       ///< `o.name`
    Write,      ///< `o.name = value`
    Send,       ///< `o.name(...)`, or a word of a block.
    Call,       ///< `f(...)`
    Create,     ///< The start of a class declaration or an object literal.
    Error,      ///< Any other operation failed.
  };

  /// One object or scope in which the model looked for the name.
  struct Search {
    std::string holder;  ///< A value, "the top level" or "a local scope".
    std::string sought;  ///< "field", "method", or the like.
    bool found = false;
  };
  /// A method that the model weighed.
  struct Candidate {
    std::string method;  ///< Such as "hit(a: Ice, b: Rock), line 4".
    bool applicable = false;
    bool chosen = false;
    std::string verdict;  ///< Why it won, lost, or did not apply.
  };
  /// A rule that decided something.
  struct Reason {
    std::string rule;  ///< The rule's name, such as "this"; empty if it is the model's own nature.
    std::string text;  ///< A clause, such as "reading a method binds it to its receiver".
  };
  struct Reasoning {
    std::vector<Search> searches;
    std::vector<Candidate> candidates;
    std::vector<Reason> reasons;
  };

  /// The function that a call came to.
  struct Callee {
    std::string name;                      ///< Empty if it is anonymous.
    std::uint32_t line = 0;                ///< Of its declaration; 0 for a built-in.
    std::optional<std::string> self = {};  ///< `this`, if it is a method.

    bool operator==(const Callee&) const = default;
  };

  Kind kind;
  Span span;
  std::size_t depth = 0;  ///< How many calls are in progress.
  std::string name =
      {};  ///< Of the variable, member or class. For a plain call, the callee's, if it has one.
  bool isSuper = false;
  std::string subject = {};                 ///< The receiver, or the callee of a plain call.
  std::vector<std::string> arguments = {};  ///< For a Create, the parents.

  // What came of it.
  /// What was read, written or created, or what a built-in gave. A call of a function has none.
  std::optional<std::string> value = {};
  std::optional<Callee> callee = {};
  std::string holder = {};  ///< For a Write: the object whose slot was set.
  /// For a variable: the line of the declaration that was meant; 0 for a built-in.
  std::uint32_t declaredAt = 0;
  std::optional<std::string> error = {};

  Reasoning reasoning = {};
};

}  // namespace paralox
