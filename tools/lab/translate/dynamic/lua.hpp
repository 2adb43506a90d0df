#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

/// A class is a table that is its own `__index`, and the metatable of its instances and subclasses.
class LuaWriter final : public Writer {
 public:
  explicit LuaWriter(const Program& source);

 private:
  std::string file() override;

  [[nodiscard]] bool isSpecial(const std::string& name) const override { return name.starts_with("__"); }
  std::string nameOf(const Variable& name) override;
  [[nodiscard]] std::string local(const Variable& name) const;

  // Expressions: lua.cpp
  std::string receiver(const Expr& expr) override;
  Code get(const Expr& node) override { return {receiver(node[0]) + "." + memberName(node.text)}; }
  bool passesThisByHand(const Expr& send);
  Code send(const Expr& node) override;
  Code call(const Expr& node) override;
  Code binary(const Expr& node, const OperandList& both, bool isNegated) override;
  Code list(const Expr& node) override;
  std::string define(const std::string& head, const Function& inner, bool listsSelf = true);
  Code lambda(const Function& inner) override { return {define("function", inner), Level::Lowest}; }
  std::string metatableFor(const Expr& parent);
  Code object(const Expr& node) override;

  // Statements: lua_statements.cpp
  std::string ended(const std::string& head, const std::string& text);
  std::string evaluate(const Expr& expr) override;
  std::string returns(const Stmt& stmt) override;
  std::string declare(const Stmt& stmt) override;
  std::string function(const Stmt& stmt) override;
  std::string block(const Stmt& stmt) override { return ended("do", statements(stmt.body)); }
  std::string branch(const Stmt& stmt) override { return lines({clauses(stmt, {"elseif", " then"}), "end"}); }
  std::string jump(const Stmt& stmt) override { return stmt.kind == S::Break ? "break" : "goto continue"; }

  std::string turn(const Stmt& stmt, const std::string& step);
  /// A numeric `for` works out its limit once.
  static bool isFixed(const Expr& limit);
  /// The head of a numeric `for`, if the loop counts.
  std::string counting(const Stmt& stmt);
  std::string loop(const Stmt& stmt) override;
  std::string forIn(const Stmt& stmt) override;

  // Classes: lua_statements.cpp
  void checkMembers(const Class& owner) const;
  std::string member(const std::string& holder, const Member& each);
  std::string declareClass(const Stmt& stmt) override;

  bool allAreGlobal_ = false;
};

}  // namespace paralox::lab::translation
