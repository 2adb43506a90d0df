#pragma once

namespace paralox {

enum class ScopeRule { Hybrid, Early, Hoisted, Late, Dynamic };
enum class SelfReference { Self, Previous, Either };

/// Everything about a variant that the compiler decides. docs/binding.md gives the meanings.
struct BindingRules {
  ScopeRule scope = ScopeRule::Hybrid;
  SelfReference selfReference = SelfReference::Self;
  bool allowShadowing = false;
  bool captureByCopy = false;
  bool freshLoopVariable = false;
  /// A named `fun` adds a method to its scope's generic function instead of replacing a value.
  bool genericFunctions = false;
  /// A call also tells the model the annotation of each argument that is a bare parameter.
  bool passDeclaredTypes = false;
};

}  // namespace paralox
