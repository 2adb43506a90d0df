#pragma once

#include "paralox/objmodel/member_rules.hpp"

namespace paralox {

/// The settings of this model's own rules, as plain values. docs/multimethods.md shows each at work.
struct DispatchRules {
  enum class Overload { Runtime, Declared, TwoStep };
  enum class Hiding { Signature, Applicable, Name };
  enum class Access { First, Uninherited, Last };
  enum class Ranking { Better, Subtype, Conversion };
  enum class Generics { Scoped, Hiding, Global };

  bool prefersFields;  ///< `calls=field-first`
  bool leftToRight;    ///< The leftmost difference settles what would be ambiguous.
  Overload overload;
  Hiding hiding;
  Access access;
  Ranking ranking;
  bool checksDeclarations;
  bool superIsNextMethod;
  Generics generics;
  MemberRules members;

  [[nodiscard]] bool hasTwoSteps() const { return overload == Overload::TwoStep; }
};

}  // namespace paralox
