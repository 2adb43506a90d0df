#pragma once

#include <string>
#include <vector>

namespace paralox {

enum class ScopeRule { Hybrid, Early, Hoisted, Late, Dynamic };
enum class SelfReference { Self, Previous, Either };

/// Everything about a variant that the compiler decides. docs/binding.md gives the meanings.
struct BindingRules {
  ScopeRule scope = ScopeRule::Hybrid;
  SelfReference selfReference = SelfReference::Self;
  bool allowShadowing = false;
  bool captureByCopy = false;
  bool freshLoopVariable = false;  ///< In `for (var i = 0; ...)`.
  bool freshItemVariable = false;  ///< In `for (var x in xs)`.
  /// A named `fun` adds a method to its scope's generic function instead of replacing a value.
  bool genericFunctions = false;
  /// A call or an operator also tells the model the declared type of each argument that has one.
  bool passDeclaredTypes = false;
  /// So does a read, a write or a dotted call of its receiver. It needs `passDeclaredTypes`.
  bool passReceiverTypes = false;
  /// Those that the model accepts besides the usual ones, such as `around`.
  std::vector<std::string> modifiers = {};
};

}  // namespace paralox
