#pragma once

// The port through which a model decides what the names of variables mean. The compiler asks it once for each
// name in the source, and the code that comes out is of the same kind as under a built-in rule.
//
// A model sees an outline of the source, and not its syntax: the scopes, and the mentions of names in each.
// The outline is whole before the first question, so a model can look ahead as well as back.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "paralox/core/syntax/span.hpp"

namespace paralox::scoping {

struct Scope {
  /// A `Loop` is the head of a `for` or a `while`, around its body.
  enum class Kind : std::uint8_t { Top, Function, Block, Loop };

  Kind kind;
  const Scope* parent = nullptr;
  const Scope* function = nullptr;  ///< The nearest that is a function or the top level. It may be this one.
  Span span = {};
  // For a function.
  std::string_view name = {};  ///< Empty if it is anonymous.
  bool isMethod = false;
  std::vector<std::string_view> modifiers = {};
  /// The mentions inside it, at any depth, are those with an `order` from `begin` up to `end`.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  /// True of itself too.
  [[nodiscard]] bool encloses(const Scope& other) const;
};

/// One place where the source has the name of a variable.
struct Mention {
  /// `Earlier` stands for the declaration of a global by code that has run already, as at a prompt.
  enum class Kind : std::uint8_t { Read, Assign, Nonlocal, Var, Fun, Class, Parameter, Earlier };
  static constexpr std::size_t kKinds = 8;

  Kind kind;
  std::string_view name;
  const Scope* scope;  ///< The innermost around it.
  Span span = {};
  std::vector<std::string_view> modifiers = {};  ///< Of a `var` or a `fun`.
  std::uint32_t order = 0;                       ///< It counts up through the source.
  std::uint32_t end = 0;  ///< The `order` that follows its value or body, if it has one, and else itself.

  [[nodiscard]] bool declares() const { return kind >= Kind::Var; }
};

/// In the order of the source.
using Mentions = std::span<const Mention* const>;

/// What every question gives a model.
class Question {
 public:
  /// `Inside` takes in the scope's blocks and loops, but not its functions.
  enum class Reach : std::uint8_t { Directly, Inside };

  virtual ~Question() = default;

  [[nodiscard]] virtual const Mention& mention() const = 0;
  /// Those of one kind in a scope, and of one name unless that is empty. It takes logarithmic time.
  [[nodiscard]] virtual Mentions find(const Scope& scope, std::string_view name, Mention::Kind kind,
                                      Reach reach = Reach::Directly) = 0;
  [[nodiscard]] virtual bool isBuiltIn(std::string_view name) const = 0;

  /// Gives `explain`, `trace` and `compare` the reason for the answer. `rule` may be empty.
  virtual void because(std::string_view rule, std::string_view text) = 0;
  /// Makes the mention a compile error. The compiler goes on, to find any others.
  virtual void refuse(std::string message, std::string note = {}) = 0;
  /// The same for a fault of the model's own, after which it is asked no more.
  virtual void fail(std::string message, std::string note = {}) = 0;

  // For a model that runs code of its own.
  [[nodiscard]] virtual std::size_t maxMemory() const = 0;
  /// Counts towards the run's limit, and throws if that ends the run.
  virtual void spend(std::uint64_t steps) = 0;
  virtual void log(std::string_view text) = 0;
};

/// Which variable a mention means. Nothing leaves it to the rules.
///
/// - A scope around the mention: that scope's variable of the name, which need have no declaration.
/// - A declaration in such a scope: the variable that it declares. One that answers with itself makes a new
///   variable, even if its scope has one of that name.
using Meaning = std::variant<std::monostate, const Scope*, const Mention*>;

/// When a variable exists. What is not set is left to the rules.
struct Lifetime {
  /// What it is from the start of its scope until it gets a value. It is an error to read one that is
  /// `Unset`, and to read or assign one that is `Dead`.
  enum class Start : std::uint8_t { Unset, Nil, Dead };

  std::optional<Start> start = {};
  std::optional<bool> isFresh = {};  ///< For the variable of a loop: whether each turn has its own.
  bool isHoisted = false;            ///< The function or class is made when its block starts.
  bool isDynamic = false;            ///< While it lasts, it stands in for the global of its name.

  bool operator==(const Lifetime&) const = default;
};

/// A local variable that a function inside its scope uses.
struct Capture {
  enum class Mode : std::uint8_t { Shared, Copy };

  const Scope& closure;
  const Scope& scope;  ///< The variable's.
  /// All that mean the variable, by kind.
  std::function<Mentions(Mention::Kind)> mentions;
};

/// Any thread may ask it, and an answer must depend on nothing but the question.
class ScopeModel {
 public:
  virtual ~ScopeModel() = default;

  /// Asked about each mention. For a `nonlocal` it can only refuse.
  virtual Meaning resolve(Question& /*question*/) const { return {}; }
  /// Asked about each declaration, and about the first mention of a variable that `resolve` made without one.
  virtual Lifetime lifetime(Question& /*question*/) const { return {}; }
  /// Asked for each function and each variable that it captures. The mention is the first in the function.
  virtual std::optional<Capture::Mode> capture(Question& /*question*/, const Capture& /*capture*/) const {
    return {};
  }
};

}  // namespace paralox::scoping
