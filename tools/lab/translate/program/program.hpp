#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "paralox/core/syntax/members.hpp"
#include "paralox/tools/lab/translate/program/refusal.hpp"
#include "paralox/tools/lab/translate/program/type.hpp"

// A program as the translator sees it. The parser's tree is packed for speed, and has no comments and no room
// for notes. This one nests plainly and keeps the comments. `lower` makes it, `resolve` links each name to
// its variable, `infer` fills in the types, and a writer prints it.
namespace paralox::lab::translation {

struct Member;
struct Stmt;
struct Variable;
using Statements = std::vector<Stmt*>;

/// What running some code might do, as far as the order of two operands goes.
using Effects = unsigned;
inline constexpr Effects kPrints = 1;
inline constexpr Effects kReads = 2;
inline constexpr Effects kWrites = 4;

/// A field of a class, whether it is declared with `var` or only assigned.
struct Field {
  std::string name;
  Class* owner = nullptr;
  const Member* declaration = nullptr;
  Slot slot = {};
};

struct Expr {
  // clang-format off
  enum class Kind : std::uint8_t {
    Nil, Bool, Number, String, Variable, TypeName, Super, Not, Negate, And, Or, Conditional, Binary,
    Get, Send, Call, Builtin, Index, Assign, List, Lambda, Object,
  };
  // clang-format on
  Kind kind{};
  std::uint32_t line = 0;
  std::string text;  ///< A literal, a name or an operator's sign.
  /// In the order of the source, so a receiver or callee comes first. An assignment has its target and its
  /// value. For `x += 1` that value is `x + 1`, with the same node for `x`.
  std::vector<Expr*> operands;
  Function* function = nullptr;  ///< Of a lambda.
  Class* body = nullptr;         ///< Of an object literal.
  bool isCompound = false;
  bool isAboveDeclaration =
      false;                 ///< A name at top level, outside any function, whose variable comes later.
  bool isDiscarded = false;  ///< Nothing uses its value.

  Variable* variable = nullptr;
  Type type;
  Effects effects = 0;
  bool mayBeUnset = false;  ///< For a dynamic target: it reads what the object may not have, or not yet.
  std::vector<Function*> candidates;  ///< The methods or overloads of its name.
  std::vector<Function*> targets;     ///< Those that it may run.
  std::vector<Field*> fields;         ///< Those that it may reach.
  Slot items;                         ///< For the list or map that it makes.
  Slot keys;

  [[nodiscard]] const Expr& operator[](std::size_t index) const { return *operands[index]; }
};

struct Variable {
  enum class Role : std::uint8_t { Plain, Parameter, This, Function, Class, Undefined };
  std::string name;
  Role role = Role::Plain;
  std::uint32_t line = 0;
  Function* owner = nullptr;
  Expr* annotation = nullptr;
  const Expr* initializer = nullptr;
  std::vector<Function*> functions;  ///< Those declared under its name.
  std::vector<Class*> classes;
  bool isTopLevel = false;
  bool isAssigned = false;  ///< It gets a value other than its first.
  bool isCaptured = false;  ///< Another function than its owner uses it.
  bool isUsedEarly = false;
  bool isUsedOutsideBlock = false;  ///< So its declaration may not have run.
  bool isUsedAsValue = false;       ///< Other than by calling it.
  bool hides = false;               ///< A scope around it, in the same code, has its name too.
  bool isHidden = false;  ///< For one at top level: a function that is no `def` in Ruby declares it again.
  bool isReady = false;   ///< The resolver has passed its declaration.
  Slot slot;

  /// It means its declarations, and never anything else.
  [[nodiscard]] bool names(Role some) const { return role == some && !isAssigned; }
};

struct Function {
  std::string name;  ///< Empty for a lambda, and for the script.
  std::uint32_t line = 0;
  Variable* self = nullptr;           ///< Its own `this`, if it has one.
  std::vector<Variable*> parameters;  ///< Without `this`.
  Expr* annotation = nullptr;         ///< Of its result.
  Statements body;
  Modifiers modifiers;
  std::string qualifier;  ///< A modifier that a model declares, such as `around`.
  bool isInit = false;
  Class* home = nullptr;
  Function* outer = nullptr;
  Variable* variable = nullptr;  ///< That a named `fun` declares.

  std::vector<Variable*> captures;
  Slot result;
  Effects effects = 0;
  bool isOverloaded = false;

  [[nodiscard]] bool has(Modifier modifier) const { return modifiers.has(modifier); }
  [[nodiscard]] bool isAccessor() const { return has(Modifier::Get) || has(Modifier::Set); }
};

struct Member {
  std::string name;
  std::uint32_t line = 0;
  /// The method. For a `var` it stands for the initializer, and holds the modifiers and the annotation. Null
  /// for a plain field of a literal.
  Function* function = nullptr;
  Expr* value = nullptr;
  bool isMethod = false;
  Statements above;    ///< Comments and blank lines.
  std::string remark;  ///< The comment at the end of its first line.

  [[nodiscard]] bool has(Modifier modifier) const { return function != nullptr && function->has(modifier); }
};

/// A class or an object literal.
struct Class {
  std::string name;  ///< Empty for a literal.
  std::uint32_t line = 0;
  std::vector<Expr*> parentNames;
  std::vector<Member*> members;
  std::map<std::string, std::vector<const Member*>, std::less<>> membersByName;
  Statements below;  ///< The comments after its last member.
  Variable* variable = nullptr;

  std::vector<Class*> parents;  ///< Those that are declared classes.
  std::vector<Class*> lineage;  ///< Itself and its ancestors, depth first.
  /// The declarations that make up it and its ancestors, nearest first. A class that is opened again has
  /// several.
  std::vector<const Class*> parts;
  std::vector<const Class*> heirs;       ///< Those that have it among their parts.
  std::vector<std::string> assigned;     ///< The fields that its instances get by assignment.
  std::vector<std::string> ownAssigned;  ///< Those that its own methods assign on `this`.
  std::vector<Field*> fields;
  bool isInstantiated = false;
};

struct Stmt {
  // clang-format off
  enum class Kind : std::uint8_t {
    Comment, Blank, Evaluate, Return, Var, Fun, Class, Block, If, Loop, ForIn, Break, Continue, Nonlocal,
  };
  // clang-format on
  Kind kind{};
  std::uint32_t line = 0;
  std::string text;       ///< A comment, or the name that it declares.
  std::string remark;     ///< The comment at the end of its first line.
  Expr* value = nullptr;  ///< Also a condition, or the sequence of a loop.
  Expr* annotation = nullptr;
  Expr* increment = nullptr;
  Stmt* start = nullptr;  ///< The initializer of a `for`.
  std::vector<Expr*> names;
  Statements body;
  Statements otherwise;
  Function* function = nullptr;
  Class* declared = nullptr;
  Variable* variable = nullptr;
  bool isRedeclaration = false;
};

/// Owns the nodes, which never move.
struct Program {
  std::deque<Expr> expressions;
  std::deque<Stmt> statements;
  std::deque<Function> functions;  ///< The script comes first.
  std::deque<Class> classes;
  std::deque<Member> members;
  std::deque<Variable> variables;
  std::deque<Field> fields;

  std::set<std::string, std::less<>> classMembers;    ///< The names that are reached through a class.
  std::set<std::string, std::less<>> setFromOutside;  ///< Those that are assigned other than on `this`.
  std::set<std::string, std::less<>> readFromOutside;
  Type printed;              ///< All that is turned into text, also within lists.
  bool needsFloats = false;  ///< Integers would give other results than doubles.
  bool showsHelpers = true;  ///< Otherwise the code calls them, but does not define them.

  [[nodiscard]] const Function& script() const { return functions.front(); }
};

}  // namespace paralox::lab::translation
