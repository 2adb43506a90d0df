#pragma once

#include "paralox/objmodel/rules.hpp"

// The rules for what a class body can declare: variables, static and private members, accessors, operators
// and constructors. docs/members.md and docs/construction.md show each at work.
namespace paralox {

/// Their settings as plain values. Each member is named in the comment by its rule.
struct MemberRules {
  enum class Operands { Both, Left, Reflected, Either };
  enum class Privacy { Owned, Mangled, Branded, Dynamic, Ignored };
  enum class Overriding { All, Inherited, Marked };
  enum class Redeclared { Replace, Hide, Overwrite, Merge };
  enum class ClassThis { Class, Home, Receiver };
  enum class Missing { Error, Nil, Hole, Unset, Zero };
  enum class Openness { Closed, Assign, Reopen };
  enum class Initializers { First, InTurn, ChildFirst };

  explicit MemberRules(const Settings& settings);

  /// Whether a search starts from the receiver's declared type, so that the compiler must pass it.
  [[nodiscard]] bool usesDeclaredReceiver() const {
    return overriding != Overriding::All || redeclared == Redeclared::Hide;
  }

  /// Whether a class keeps its static members and the others under the same names, so that the lower replaces
  /// the higher.
  [[nodiscard]] bool hasOneTable() const {
    return thisBinding == ThisBinding::Descriptor || (classIsPrototype && classThis == ClassThis::Receiver);
  }

  ThisBinding thisBinding;    ///< `this`
  ParentOrder order;          ///< `mro`
  bool sharesFields;          ///< `fields`
  bool instancesSeeStatics;   ///< `statics`
  ClassThis classThis;        ///< `classthis`
  bool writesHolder;          ///< `write`
  Redeclared redeclared;      ///< `redeclare`
  Privacy privacy;            ///< `private`
  bool pairsAccessors;        ///< `accessors`
  Operands operands;          ///< `operands`
  Overriding overriding;      ///< `virtual`
  Missing missing;            ///< `missing`
  Openness openness;          ///< `open`
  bool fitsArguments;         ///< `arity`
  Initializers initializers;  ///< `initializers`
  bool chainsInits;           ///< `chain`
  bool hasRoot;               ///< `root`
  bool buildsInStages;        ///< `building`
  bool repeatsAncestors;      ///< `diamond`

  // These two are for the model to set.
  /// A class is one object, and answers to all of its members. Otherwise it answers only to the static ones.
  bool classIsPrototype = false;
  bool inherits = true;  ///< If not, an object has only its own slots.
};

/// Those that suit any model.
std::vector<Rule> commonMemberRules();
/// Those that need classes which are no objects: `virtual`, `redeclare`, `open` and `building`.
std::vector<Rule> classMemberRules();
const RuleOf<bool>& arityRule();
/// For a model that can tell the copies of an ancestor apart. See multimethods/parts.hpp.
const RuleOf<bool>& diamondRule();

/// The rules of several lists, in order.
std::vector<Rule> joined(std::initializer_list<std::vector<Rule>> lists);
/// The same rules with some of their defaults changed, as `{"fields", "shared"}`.
std::vector<Rule> withDefaults(std::vector<Rule> rules, const Settings& defaults);

}  // namespace paralox
