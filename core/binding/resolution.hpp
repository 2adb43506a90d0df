#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/binding/rules.hpp"
#include "paralox/core/support/budget.hpp"
#include "paralox/core/syntax/tree.hpp"

namespace paralox {

struct FunctionFacts;

/// Why a model answered as it did: the name of a rule, which may be empty, and a clause.
using ModelsReason = std::pair<std::string, std::string>;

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
    Forward,   ///< What an annotation means by a class whose declaration has yet to run.
    Generic,   ///< A local scope's generic function of some name.
    Previous,  ///< What a function's name meant before it was declared.
    Itself,    ///< The function, for when its name meant nothing before.
  };

  Symbol name = ast::kNoName;
  Position at = kNowhere;
  Role role = Role::Declared;
  std::uint32_t id = 0;
  FunctionFacts* owner = nullptr;
  Variable* nextInBlock = nullptr;

  /// Set for a global. Version 0 is found by name; under early binding each declaration has its own.
  std::optional<std::uint32_t> globalVersion = {};
  // Each of these two holds a type. A global has neither, as it keeps its types beside it.
  /// A local's annotation, which its new values must suit. Parameters are checked only by the call.
  Variable* annotation = nullptr;
  /// That, or the annotation of a parameter, the class of `this`, or the declared type of its initializer.
  Variable* declaredType = nullptr;
  /// For a Generic: the same name's generic in the nearest enclosing local scope.
  Variable* outerGeneric = nullptr;
  /// The function, if one `fun` is all that declares this.
  FunctionFacts* soleFunction = nullptr;
  const ModelsReason* reason = nullptr;

  bool isChosen = false;  ///< A model, and not the rules, says where and when it exists.
  // What it is until it has a value, if code can reach it then.
  bool startsAsNil = false;
  bool mayBeAssignedUnset = false;

  bool controlsLoop = false;      ///< Declared in the head of a `for`.
  bool isRenewed = false;         ///< Each turn of that loop has its own.
  bool isCopiedEachTurn = false;  ///< What its loop's body assigns to it is undone after the turn.
  bool used = false;
  bool assigned = false;
  bool assignedByInner = false;
  /// It can be reached before its declaration runs, so it exists, unset, from the start of its scope.
  bool usedEarly = false;
  /// It is declared in a block that it outlasts, so it too exists from the start, and declaring only assigns
  /// it.
  bool outlastsBlock = false;
  bool isPreset =
      false;  ///< A global that is made before the first statement, as code may use it undeclared.
  /// If its scope is dynamic: a callee may read it, or assign it.
  bool readByCallees = false;
  bool assignedByCallees = false;
  bool isOnlyCopied = false;  ///< Each closure that has it has a copy of its own.
  BoxReason boxReason = BoxReason::None;

  [[nodiscard]] bool isBoxed() const { return boxReason != BoxReason::None; }
};

/// What one identifier in the source means.
struct Use {
  /// The first of these that is set. All but `scope=late` and `selfref=either` give just one.
  std::span<Variable* const> candidates = {};
  bool mayBeUnset = false;  ///< True if even the last one needs a check.
  bool declares = false;
  bool overwrites = false;  ///< It declares a variable that exists already.
  const ModelsReason* reason = nullptr;

  [[nodiscard]] Variable* variable() const { return candidates.empty() ? nullptr : candidates.front(); }
  [[nodiscard]] Variable* declaredType() const {
    return candidates.size() == 1 ? variable()->declaredType : nullptr;
  }
};

struct FunctionFacts {
  const ast::Function* syntax = nullptr;
  FunctionFacts* parent = nullptr;
  /// The variables of enclosing functions that this one, or one inside it, uses; in order of first use.
  Buffer<Variable*> freeVariables;
  /// It is only ever called, and only while its declarer is running, so it needs no closure: it reaches
  /// its free variables in the declarer's frame.
  bool lifted = false;
  /// It is made when its scope starts.
  bool hoisted = false;
  bool isAnnotated = false;             ///< It has an annotation that the rules do not ignore.
  bool passesThis = false;              ///< It uses `this` other than before a dot.
  bool computesSuperArguments = false;  ///< An argument of `super.init` is more than a name or a literal.
  const ast::Step* ownInit = nullptr;   ///< Its `this.init(...)`, if it has one.
  Position lastEarlyThis = 0;  ///< Of the last `this` above the first `super.init(...)`, or in its arguments.
  Position superInitAt = kNowhere;  ///< Of its first `super.init(...)`.

  /// The steps that follow its `this` or `super`. See `BindingRules::listsUsesOfThis`.
  std::vector<const ast::Step*> usesOfThis = {};

  std::uint32_t previousValue = 0;  ///< The meaning that its name had, for `Resolution::useOf`.
  Buffer<Variable*> annotations;    ///< By parameter, null where there is none; empty if none has one.
  Variable* result = nullptr;       ///< The annotation of its result.
  Variable* generic = nullptr;      ///< The local generic that it joins.
  Variable* previous = nullptr;
  Variable* itself = nullptr;

  /// A local generic with one plain method, which nothing else can find, is just a closure.
  [[nodiscard]] bool isLoneMethod() const {
    return generic != nullptr && generic->soleFunction == this && !generic->used &&
           generic->outerGeneric == nullptr && !syntax->isMethod && !isAnnotated;
  }
};

/// The meaning of every name in a tree. Dense code has a name in every other byte, so a use is not an object
/// of its own. It is packed into the number that its name carries in the tree.
class Resolution {
 public:
  /// A block's local variables, in order, through their `nextInBlock`.
  struct Locals {
    Variable* first = nullptr;
    Variable* last = nullptr;
    Variable* loopVariable = nullptr;  ///< One of them, if it is the head of a loop.
    bool isLoopHead = false;
    bool hoists = false;          ///< Some of its functions or classes are made when it starts.
    bool hoistsForModel = false;  ///< A model, and not only the rules, asked for that.
  };
  struct Mention {
    const ast::Name* name;
    const FunctionFacts* from;
  };

  /// Gives it its `id`.
  Variable& add(const Variable& variable);
  [[nodiscard]] std::span<Variable* const> variables() const { return variables_; }

  std::uint32_t meaningOf(const Use& use);
  /// It is valid until a variable or a meaning is added.
  [[nodiscard]] Use useOf(std::uint32_t meaning) const {
    Use use{{}, (meaning & kMayBeUnset) != 0, (meaning & kDeclares) != 0, (meaning & kOverwrites) != 0};
    if ((meaning & kExplained) == kExplained) [[unlikely]] {
      std::tie(meaning, use.reason) = explained_[meaning >> kIndexShift];
    }
    if ((meaning & kOne) != 0) {
      use.candidates = {&variables_[meaning >> kIndexShift], 1};
    } else if ((meaning & kSeveral) != 0) {
      Variable* const* first = &candidates_[meaning >> kIndexShift];
      use.candidates = {first, std::find(first, candidates_.end(), nullptr)};
    }
    return use;
  }
  [[nodiscard]] Use useOf(const ast::Name& name) const { return useOf(name.meaning); }

  [[nodiscard]] bool isCapturable(const Variable& variable) const {
    return variable.globalVersion ? copiesByDefault && *variable.globalVersion > 0
                                  : !variable.assignedByCallees;
  }
  /// How a function captures a variable.
  struct Capture {
    bool copies = false;
    const ModelsReason* reason = nullptr;
  };
  [[nodiscard]] Capture captureOf(const FunctionFacts& function, const Variable& variable) const {
    const auto found = captures.find({&function, &variable});
    return found != captures.end() ? found->second : Capture{copiesByDefault};
  }

  /// Whether the expression can have a declared type. If not, no code is made to find one.
  [[nodiscard]] bool mayHaveType(const ast::Expr& expression) const;
  [[nodiscard]] bool mayGiveType(const ast::Step& step) const;

  /// Whether evaluating it can neither run code nor change anything.
  [[nodiscard]] bool isInert(const ast::Expr& expression) const;
  [[nodiscard]] bool areInert(const ast::NodeList<ast::Expr>& expressions) const;

  /// What is known of a name throughout the program.
  struct NameFacts {
    bool isTyped : 1 = false;        ///< Something of this name is annotated, here or in other code.
    bool isTypedGlobal : 1 = false;  ///< That, or a global of this name may take its initializer's type.
    bool isGetter : 1 = false;
    bool isReplaceable : 1 = false;  ///< A member of this name may be assigned, or be computed by a getter.
  };

  std::vector<NameFacts> names;          ///< By symbol.
  std::vector<FunctionFacts> functions;  ///< By id.
  std::vector<Locals> blocks;            ///< By id.
  Buffer<Mention> mentions;              ///< Of names in scopes, if `Surroundings::explained` is set.
  /// For an operator at some position: its generic function in the nearest local scope that has one.
  std::map<std::pair<Position, Operator>, Variable*> operatorScopes;
  struct ClassFacts {
    Variable* forward = nullptr;  ///< What annotations above it mean by its name.
    std::uint32_t earlier = 0;    ///< The meaning that its name had in its scope, for `useOf`.
    bool hoisted = false;
  };
  std::map<const ast::Class*, ClassFacts> classes;
  std::map<std::uint32_t, std::vector<const ast::Class*>> hoistedClasses;  ///< By block, parents first.
  bool mayReplaceAnyMember = false;  ///< It uses reflection to change objects, or more code may come.
  bool mayHaveOperators = false;
  std::vector<Diagnostic> diagnostics;
  /// Whether a closure holds its own copy of a variable, even of a global, unless `captures` says otherwise.
  bool copiesByDefault = false;
  std::map<std::pair<const FunctionFacts*, const Variable*>, Capture>
      captures;  ///< Those that a model chose.
  std::shared_ptr<std::set<ModelsReason>> reasons;

 private:
  // A meaning is these flags, below the index of its one variable, or of the first of several candidates.
  static constexpr std::uint32_t kMayBeUnset = 1;
  static constexpr std::uint32_t kDeclares = 2;
  static constexpr std::uint32_t kOverwrites = 4;
  static constexpr std::uint32_t kOne = 8;
  static constexpr std::uint32_t kSeveral = 16;
  static constexpr std::uint32_t kExplained = kOne | kSeveral;  ///< The index is into `explained_`.
  static constexpr std::uint32_t kIndexShift = 5;

  std::deque<Variable> storage_;
  Buffer<Variable*> variables_;
  Buffer<Variable*> candidates_;  ///< Null ends each list.
  std::vector<std::pair<std::uint32_t, const ModelsReason*>> explained_;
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
  /// The script must be able to go on from each of its statements, after an error.
  bool resumable = false;
  /// The resolution must list the names that it met.
  bool explained = false;
  /// Whether other code in the same globals has this among its `ast::Tree::typedNames`. May be empty.
  std::function<bool(std::string_view)> isTypedElsewhere = {};

  // These serve only a `ScopeModel`, and may be empty. See `scoping::Question`.
  std::function<bool(std::string_view)> isBuiltIn = {};
  std::function<bool(std::string_view)> isEarlierGlobal = {};
  std::function<void(std::uint64_t steps)> spend = {};
  std::function<void(std::string_view text, std::uint32_t line)> log = {};
  std::size_t maxMemory = std::numeric_limits<std::size_t>::max();
};

/// Notes each name's meaning in the tree. Throws `OverBudget`.
Resolution resolve(const ast::Tree& tree, const BindingRules& rules, const Surroundings& surroundings,
                   Budget& budget);

}  // namespace paralox
