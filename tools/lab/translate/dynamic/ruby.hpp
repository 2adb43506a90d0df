#pragma once

#include "paralox/tools/lab/translate/program/namesakes.hpp"
#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

/// A function at top level is a `def`, and any other a lambda. A parent that is not listed first is a module.
class RubyWriter final : public Writer {
 public:
  explicit RubyWriter(const Program& source);

 private:
  std::string file() override;

  static bool isDef(const Variable& name) { return name.isTopLevel && name.names(Role::Function); }
  std::string nameOf(const Variable& name) override;
  std::string memberName(const std::string& name) override;

  // Expressions: ruby.cpp
  Code quoted(const std::string& text) override;
  Code variable(const Expr& name) override;
  std::string callText(const std::string& callee, const Texts& arguments) override;
  Code superCall(const Expr& node);
  Code send(const Expr& node) override;
  Code call(const Expr& node) override;
  /// Ruby gives the value of the last statement.
  std::string body(const Function& inner, const Statements& part);
  Code lambda(const Function& inner) override;

  // Statements: ruby_statements.cpp
  std::string ended(const std::string& head, const std::string& text);
  std::string define(const std::string& name, const Function& inner, const std::string& text);
  std::string returns(const Stmt& stmt) override;
  std::string declare(const Stmt& stmt) override;
  std::string function(const Stmt& stmt) override;
  std::string branch(const Stmt& stmt) override { return lines({clauses(stmt, {"elsif", ""}), "end"}); }
  std::string loop(const Stmt& stmt) override;
  std::string forIn(const Stmt& stmt) override;
  std::string jump(const Stmt& stmt) override;

  // Fields, and the messages that reach them: ruby_members.cpp
  void planAccessors();
  void refuseClashes();
  /// The ways to write a use of a member that mean, for this receiver, what the use means under `ruby`.
  enum Spelling : unsigned { kField = 1, kMessage = 2, kMethodObject = 4 };
  [[nodiscard]] unsigned spellings(const Expr& node, const Receiver& each, bool isWrite) const;
  Code member(const Expr& node, bool isWrite);
  Code get(const Expr& node) override { return member(node, false); }
  Code store(const Expr& target, const Operand& source) override;
  /// Those that no `var` asks for.
  std::string accessorsOf(const Class& owner);
  std::string accessorsFor(const Member& variable);

  // Classes: ruby_statements.cpp
  void refuseSplitConstructor(const Class& owner) const;
  void refuseTangledModules(const Class& owner) const;
  std::string fieldValues(const Class& owner);
  std::string initializer(const Function& init);
  std::string member(const Member& each);
  std::string declareClass(const Stmt& stmt) override;

  std::set<const Class*> modules_;
  std::map<const Class*, Texts> assignedFields_;
  std::set<const Stmt*> lastStatements_;
};

}  // namespace paralox::lab::translation
