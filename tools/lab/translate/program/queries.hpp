#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "paralox/tools/lab/translate/program/program.hpp"

// Questions about a program that several passes and writers ask.
namespace paralox::lab::translation {

using Operands = std::span<Expr* const>;
using ExprTest = std::function<bool(const Expr&)>;

/// Those after the receiver or callee.
inline Operands argumentsOf(const Expr& call) { return Operands(call.operands).subspan(1); }
inline bool isRemark(const Stmt& stmt) {
  return stmt.kind == Stmt::Kind::Comment || stmt.kind == Stmt::Kind::Blank;
}
inline bool isThis(const Expr& expr) {
  return expr.kind == Expr::Kind::Variable && expr.variable->role == Variable::Role::This;
}
inline bool isBuiltin(const Expr& expr, std::string_view name) {
  return expr.kind == Expr::Kind::Builtin && expr.text == name;
}
/// Without comments and blank lines.
Statements codeIn(const Statements& body);

/// Whether it or a part of it passes the test, also inside functions.
bool mentions(const Expr& expr, const ExprTest& test);
bool mentions(const Statements& body, const ExprTest& test);
bool mentions(const Member& member, const ExprTest& test);
/// Evaluating it twice is the same as once.
bool isRepeatable(const Expr& expr);

/// Control never gets to what follows.
bool terminates(const Stmt& stmt);
bool terminates(const Statements& body);
/// Whether the body of a loop has a `break` or `continue` of that loop.
bool jumps(const Statements& body, Stmt::Kind kind);
/// The names that a function's `nonlocal` statements list.
std::vector<Expr*> nonlocalsIn(const Statements& body);
bool isEndless(const Stmt& loop);
/// The value, if the function's whole body is one `return` of it without a comment.
const Expr* soleResult(const Function& function);
/// The same for a body that is one expression statement.
const Expr* soleEffect(const Function& function);

bool isSuperInit(const Expr& expr);
/// The `super.init(...)` with which it starts, if any.
const Stmt* leadingSuperInit(const Function& init);
/// The nearest function around it, itself included, that has a `this`.
const Function* methodAround(const Function* function);

inline bool descends(const Class& heir, const Class* ancestor) { return holds(heir.lineage, ancestor); }
/// The nearest that all of them descend from, if there is one.
Class* commonAncestor(const std::vector<Class*>& classes);
/// Among its own members, in the order of the source.
std::span<const Member* const> membersNamed(const Class& owner, std::string_view name);
/// The first of those, if any.
const Member* memberNamed(const Class& owner, std::string_view name);
const Function* accessorNamed(const Class& owner, std::string_view name, Modifier which);
/// Its own and inherited ones, nearest first.
std::vector<Function*> methodsNamed(const Class& heir, std::string_view name);
/// The fields that it assigns, and that neither it declares nor an ancestor has.
std::vector<std::string> newFields(const Class& owner);
/// The class that a name or an annotation surely means, if any.
Class* classNamed(const Expr* name);
/// The parameters have the same annotations.
bool sameSignature(const Function& a, const Function& b);

}  // namespace paralox::lab::translation
