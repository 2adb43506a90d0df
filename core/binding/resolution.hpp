#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "paralox/core/binding/rules.hpp"
#include "paralox/core/hash_map.hpp"
#include "paralox/core/syntax/tree.hpp"

namespace paralox {

struct FunctionFacts;

/// Why a captured variable must be shared through a box.
enum class BoxReason : std::uint8_t {
  None,
  AssignedByClosure,
  AssignedAfterCapture,
  CapturedEarly,
  Unoptimized
};

struct Variable {
  enum class Role : std::uint8_t {
    Declared,  ///< By `var`, `fun` or `class`, or as a parameter.
    Receiver,  ///< `this`.
    Home,      ///< The class or literal after which `super` searches.
    Type,      ///< The value of an annotation.
    Generic,   ///< A local scope's generic function of some name.
    Previous,  ///< What a function's name meant before it was declared.
    Itself,    ///< The function, for when its name meant nothing before.
  };

  std::string_view name;
  Span span;
  Role role = Role::Declared;
  FunctionFacts* owner = nullptr;
  std::uint32_t id = 0;

  /// Set for a global. Version 0 is found by name; under early binding each declaration has its own.
  std::optional<std::uint32_t> globalVersion = {};
  /// The annotation of a parameter, or the class of `this`.
  Variable* declaredType = nullptr;
  /// For a Generic: the same name's generic in the nearest enclosing local scope.
  Variable* outerGeneric = nullptr;
  /// The function, if one `fun` is all that declares this.
  FunctionFacts* soleFunction = nullptr;

  bool controlsLoop = false;  ///< Declared in the head of a `for`.
  bool used = false;
  bool assigned = false;
  bool assignedByInner = false;
  /// It can be reached before its declaration runs, so it exists, unset, from the start of its scope.
  bool usedEarly = false;
  /// Under `scope=dynamic`: a callee may read it, or assign it.
  bool readByCallees = false;
  bool assignedByCallees = false;
  BoxReason boxReason = BoxReason::None;

  [[nodiscard]] bool isBoxed() const { return boxReason != BoxReason::None; }
};

/// What one identifier in the source means.
struct Use {
  /// The first of these that is set. All but `scope=late` and `selfref=either` give just one.
  boost::container::small_vector<Variable*, 1> candidates;
  bool mayBeUnset = false;  ///< True if even the last one needs a check.
  bool declares = false;
  bool overwrites = false;                      ///< It declares a variable that exists already.
  const ast::Identifier* identifier = nullptr;  ///< Null if the identifier is no name in a scope.
  const FunctionFacts* from = nullptr;

  [[nodiscard]] Variable* variable() const { return candidates.empty() ? nullptr : candidates.front(); }
  [[nodiscard]] Variable* declaredType() const {
    return candidates.size() == 1 ? variable()->declaredType : nullptr;
  }
};

struct FunctionFacts {
  const ast::Function* syntax = nullptr;
  FunctionFacts* parent = nullptr;
  /// The variables of enclosing functions that this one, or one inside it, uses; in order of first use.
  std::vector<Variable*> freeVariables;
  HashMap<const Variable*, std::uint32_t> freeIndex;
  /// It is only ever called, and only while its declarer is running, so it needs no closure: it reaches
  /// its free variables in the declarer's frame.
  bool lifted = false;
  /// It is made when its scope starts.
  bool hoisted = false;

  std::vector<Variable*> annotations;  ///< By parameter; null where there is none.
  Variable* generic = nullptr;         ///< The local generic that it joins.
  Variable* previous = nullptr;
  Variable* itself = nullptr;
  Use previousValue;

  /// A local generic with one plain method, which nothing else can find, is just a closure.
  [[nodiscard]] bool isLoneMethod() const {
    return generic != nullptr && generic->soleFunction == this && !generic->used &&
           generic->outerGeneric == nullptr && !syntax->isMethod && !syntax->isAnnotated();
  }
};

/// The meaning of every name in a tree, in tables indexed by the tree's ids.
struct Resolution {
  std::deque<Variable> variables;
  std::vector<Use> uses;
  std::vector<FunctionFacts> functions;
  std::vector<std::vector<Variable*>> blocks;  ///< The local variables of each.
  std::vector<Diagnostic> diagnostics;

  /// Whether a closure holds its own copy of this variable or box, rather than finding a global.
  bool capturesGlobals = false;
  [[nodiscard]] bool isCapturable(const Variable& variable) const {
    return !variable.globalVersion || (capturesGlobals && *variable.globalVersion > 0);
  }
};

/// What the resolver must know of the machine that will run the code.
struct Surroundings {
  /// The newest version of a global that has a value. A built-in has version 0.
  std::function<std::optional<std::uint32_t>(std::string_view)> visibleVersion;
  std::uint32_t firstFreeVersion = 1;
  /// More code may come later, as in a dialogue.
  bool openEnded = false;
  bool optimizeClosures = true;
  /// The code must tell an observer about statements and variables.
  bool observed = false;
};

Resolution resolve(const ast::Tree& tree, const BindingRules& rules, const Surroundings& surroundings);

}  // namespace paralox
