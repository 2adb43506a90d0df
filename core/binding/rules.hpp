#pragma once

#include <memory>
#include <string>
#include <vector>

namespace paralox {

namespace scoping {
class ScopeModel;
}

enum class ScopeRule { Hybrid, Early, Hoisted, Late, Dynamic, Local, Block, Function, Assigned, Onward };
enum class Hoisting { None, Functions, TopLevel };
enum class Annotations { Checked, Parameters, Ignored };
enum class SelfReference { Self, Previous, Either };

/// Everything about a variant that the compiler decides. docs/binding.md gives the meanings.
struct BindingRules {
  ScopeRule scope = ScopeRule::Hybrid;
  SelfReference selfReference = SelfReference::Self;
  Hoisting hoisting = Hoisting::None;
  Annotations annotations = Annotations::Checked;
  bool allowShadowing = false;
  bool captureByCopy = false;
  bool freshLoopVariable = false;   ///< In `for (var i = 0; ...)`.
  bool freshItemVariable = false;   ///< In `for (var x in xs)`.
  bool copiesLoopVariable = false;  ///< What the body assigns to it does not reach the next turn.
  /// A named `fun` adds a method to its scope's generic function instead of replacing a value.
  bool genericFunctions = false;
  /// A local one that is annotated adds it to the top level's instead.
  bool globalMethods = false;
  /// `o.m(x)` asks the model for `m` before it evaluates `x`.
  bool findsMethodFirst = false;
  /// `o.x = v` and `o[i] = v` evaluate `v` before `o`.
  bool storesValueFirst = false;
  /// The read in `(o.m)(x)` tells the model that it is for a call.
  bool groupingKeepsReceiver = false;
  /// A class declaration tells the model what its name meant in that scope.
  bool passesEarlierClass = false;
  /// `super` may be written in a class that has no parents.
  bool superNeedsNoParent = false;
  /// Any use of `this` before `super.init(...)` has its arguments asks the model, as a read of `init`.
  bool asksAboutEarlyThis = false;
  /// Each method lists the members that it uses on `this`.
  bool listsUsesOfThis = false;
  /// A call or an operator also tells the model the declared type of each argument that has one.
  bool passDeclaredTypes = false;
  /// So does a read, a write or a dotted call of its receiver. It needs `passDeclaredTypes`.
  bool passReceiverTypes = false;
  /// A `var` in a class that has no value starts as 0 or false, if it is annotated `Number` or `Bool`.
  bool zeroesFields = false;
  /// Any `var` in a class, and not only a static one, is evaluated when the class is made.
  bool sharesFields = false;
  /// A scope can't have two functions of one name with the same annotations.
  bool refusesDuplicates = false;
  /// Those that the model accepts besides the usual ones, such as `around`.
  std::vector<std::string> modifiers = {};
  /// If set, it is asked about each variable, and the rules above decide only what it leaves to them.
  std::shared_ptr<const scoping::ScopeModel> model = {};

  /// Whether each declaration of the top level makes a new variable.
  [[nodiscard]] bool bindsEarly() const {
    return scope == ScopeRule::Early || scope == ScopeRule::Hoisted || scope == ScopeRule::Local;
  }
  [[nodiscard]] bool bindsLate() const { return scope == ScopeRule::Late || scope == ScopeRule::Dynamic; }
  /// Whether all the declarations of a name in one scope are of one variable.
  [[nodiscard]] bool reusesVariables() const { return bindsLate() || scope >= ScopeRule::Block; }
  /// Whether a variable belongs to its whole function, so that a block is no scope.
  [[nodiscard]] bool isFunctionWide() const { return scope >= ScopeRule::Function; }
  /// Whether a variable is nil before its declaration runs, and not an error.
  [[nodiscard]] bool startsAsNil() const {
    return scope == ScopeRule::Function || scope == ScopeRule::Onward || scope == ScopeRule::Local;
  }
};

}  // namespace paralox
