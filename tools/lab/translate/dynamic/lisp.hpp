#pragma once

#include "paralox/tools/lab/translate/program/namesakes.hpp"
#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

/// Common Lisp with CLOS. Its forms nest where Lox's statements follow one another, so a `var` puts the rest
/// of its block inside a `let`.
class LispWriter final : public Writer {
 public:
  explicit LispWriter(const Program& source);

 private:
  /// Lisp has one value for both. Where the program could tell, false is `:false`.
  [[nodiscard]] bool tellsFalseFromNil(const Expr& use) const;

  void findGenerics();
  static bool isSpecialized(const Function& function);
  std::string file() override;

  [[nodiscard]] bool hasQualifiers() const override { return true; }
  [[noreturn]] static void refuseStatic(std::uint32_t line);
  [[nodiscard]] bool hasOperatorFunctions() const override { return true; }
  [[nodiscard]] static bool isFunction(const Variable& name) { return name.names(Role::Function); }
  std::string nameOf(const Variable& name) override;
  std::string memberName(const std::string& name) override;

  // Expressions: lisp_expressions.cpp
  std::string callText(const std::string& callee, const Texts& arguments) override;
  std::string form(const std::string& head, const std::string& text);
  static bool isTest(const Expr& expr);
  Code value(const Expr& expr) override;
  Code condition(const Expr& expr, bool isNegated) override;
  Code number(const Expr& literal) override;
  Code quoted(const std::string& text) override;
  Code variable(const Expr& name) override;
  Code operatorCall(const std::string& sign, const OperandList& all, std::uint32_t line);
  Code binary(const Expr& node, const OperandList& both, bool isNegated) override;
  Code index(const Expr& node) override;
  Code store(const Expr& target, const Operand& source) override;
  std::string slot(const Expr& node);
  /// Whether it goes through a generic function, and not to the slot.
  bool usesAccessor(const Expr& node, bool isWrite = false);
  Code get(const Expr& node) override;
  Code nextMethod(const Expr& node);
  Code send(const Expr& node) override;
  Code call(const Expr& node) override;
  Code list(const Expr& node) override { return {callText(helper("items"), values(node.operands))}; }
  Code lambda(const Function& inner) override;
  std::string temporary(const std::string& /*name*/, const Operand& source) override;

  // Functions: lisp_statements.cpp
  std::string blockName(const Function& inner);
  /// A `return` that ends the function is just its value.
  void markLast(const Statements& part);
  std::string body(const Function& inner);
  std::string specialized(const Variable& parameter, const Class* home);
  std::string parameters(const Function& inner, bool specializes);
  std::string method(const Function& inner);
  /// The same, but nothing if it must wait for a class that it names.
  std::string methodOrLater(const Function& inner);
  [[nodiscard]] bool isMethod(const Stmt& stmt) const;
  std::string function(const Stmt& stmt) override;

  // Statements: lisp_statements.cpp
  std::string statements(const Statements& part) override;
  std::string declare(const Stmt& stmt) override;
  std::string returns(const Stmt& stmt) override;
  std::string block(const Stmt& stmt) override { return form("progn", statements(stmt.body)); }
  std::string branch(const Stmt& stmt) override;
  std::string turns(const std::string& head, const Stmt& stmt);
  std::string loop(const Stmt& stmt) override;
  std::string forIn(const Stmt& stmt) override;
  std::string jump(const Stmt& stmt) override;

  std::string defclass(const Class& owner);
  std::string declareClass(const Stmt& stmt) override;

  std::set<std::string> generics_;
  std::set<std::string> accessors_;
  std::set<const Variable*> definedClasses_;
  std::vector<const Function*> waitingMethods_;
  std::map<std::string, std::string> operators_;
  std::set<const Stmt*> last_;
  std::set<const Function*> leftEarly_;
  bool initsDiffer_ = false;
  int openLets_ = 0;
};

}  // namespace paralox::lab::translation
