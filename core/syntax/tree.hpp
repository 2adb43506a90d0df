#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "paralox/core/syntax/token.hpp"

// The syntax tree. Whatever can run on without brackets (operators, calls, `else if`) is a list and
// not a nest, so the passes that recurse on the tree go only as deep as the source is nested.
namespace paralox::ast {

struct Expr;
struct Stmt;
struct Function;

/// One mention of a name. Later passes keep what they learn about it in a table, under `id`.
struct Identifier {
  std::string_view text;
  Span span;
  std::uint32_t id = 0;
};

/// What evaluating an expression might do to a variable that is waiting as an operand.
struct Effects {
  bool assigns = false;
  bool calls = false;

  friend Effects operator|(Effects a, Effects b) { return {a.assigns || b.assigns, a.calls || b.calls}; }
};

struct Literal {
  std::variant<std::monostate, bool, double, std::string_view> value;
};
struct Word {
  std::string_view name;
};
/// A variable, or `this`.
struct Name {
  Identifier name;
};
struct Unary {
  TokenKind op;
  Expr* operand;
};
struct Logical {
  bool isAnd;
  std::vector<Expr*> operands;
};

/// Something done to the value so far: `+ x`, `.name`, `.name(xs)`, `(xs)` or `[x]`.
struct Step {
  enum class Kind : std::uint8_t { Operator, Get, Send, Call, Index };
  Kind kind;
  TokenKind op = TokenKind::End;
  Identifier name;  ///< Only its span is set, unless the step is a Get or a Send.
  std::vector<Expr*> operands;
};
struct Chain {
  Expr* first;
  std::vector<Step> steps;
};

struct Super {
  Identifier keyword;
  Expr* receiver;  ///< The `this` that it implies.
  Step* step;      ///< A Get or a Send.
};
struct Assign {
  Identifier name;
  Expr* value;
};
/// `object.name = value` or `object[index] = value`.
struct Store {
  Expr* object;
  Step* place;
  Expr* value;
};
struct List {
  std::vector<Expr*> items;
};
struct Lambda {
  Function* function;
};

/// A field with its `value`, or a `method`.
struct Member {
  Identifier name;
  Expr* value = nullptr;
  Function* method = nullptr;
};
/// What a class declaration and an object literal have in common.
struct Body {
  Identifier home;  ///< The unnamed variable through which `super` finds the class or literal.
  std::vector<Expr*> parents;
  std::vector<Member> members;
};

struct Object {
  Body* body;
};

struct Expr {
  std::variant<Literal, Word, Name, Unary, Logical, Chain, Super, Assign, Store, List, Lambda, Object> node;
  Span span;
  Effects effects;
};

struct Block {
  std::vector<Stmt*> statements;
  std::uint32_t id = 0;
};

struct Parameter {
  Identifier name;
  std::optional<Identifier> annotation;
};
struct Function {
  Identifier name;                    ///< Its text is empty if the function is anonymous.
  std::vector<Parameter> parameters;  ///< A method's first is `this`, whether written or not.
  Block body;
  Span end;
  bool isMethod = false;
  bool isInitializer = false;
  std::uint32_t id = 0;

  [[nodiscard]] bool isAnnotated() const {
    for (const Parameter& parameter : parameters) {
      if (parameter.annotation) return true;
    }
    return false;
  }
};

struct Evaluate {
  Expr* value;
};
struct Print {
  Expr* value;
};
struct Return {
  Expr* value;  ///< May be null.
};
struct Var {
  Identifier name;
  Expr* value;  ///< May be null.
};
struct Fun {
  Function* function;
};
struct Class {
  Identifier name;
  Body* body;
};
struct If {
  struct Clause {
    Expr* condition;
    Stmt* body;
  };
  std::vector<Clause> clauses;
  Stmt* otherwise = nullptr;
};
/// `for` or `while`. The condition and the increment may be null.
struct Loop {
  Block start;  ///< The loop's own scope, with the initializer if there is one.
  Expr* condition = nullptr;
  Expr* increment = nullptr;
  Stmt* body = nullptr;
};
struct Leave {
  bool continues;
};

struct Stmt {
  std::variant<Evaluate, Print, Return, Var, Fun, Class, Block, If, Loop, Leave> node;
  Span span;
};

/// Owns the nodes, which point into the source text.
struct Tree {
  std::deque<Expr> expressions;
  std::deque<Stmt> statements;
  std::deque<Step> steps;  // Rare and large nodes stand apart, to keep the common ones small.
  std::deque<Body> bodies;
  std::deque<Function> functions;  ///< By id. The first is the script.
  std::uint32_t identifierCount = 0;
  std::uint32_t blockCount = 0;

  [[nodiscard]] const Function& script() const { return functions.front(); }
};

inline Effects effectsOf(const std::vector<Expr*>& expressions) {
  Effects all;
  for (const Expr* expression : expressions) all = all | expression->effects;
  return all;
}

}  // namespace paralox::ast
