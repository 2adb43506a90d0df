#pragma once

#include "paralox/tools/lab/translate/typed/typed_writer.hpp"

namespace paralox::lab::translation {

/// C++17. Objects are held by pointer and never freed. The program stands in a namespace, so that its names
/// hide those of the C library.
class CppWriter final : public TypedWriter {
 public:
  CppWriter(const Program& source, std::string unit);

 private:
  [[nodiscard]] std::string space() const { return unit_.empty() ? "lox" : unit_; }
  std::string file() override;
  /// C++ knows a name only below its declaration.
  std::string declarations();

  // Names and types: cpp.cpp
  [[nodiscard]] bool isSpecial(const std::string& name) const override;
  std::string typeName(const Type& type, std::uint32_t line) override;
  std::string functionType(const Texts& parameters, const std::string& result,
                           std::uint32_t /*line*/) override;
  Code cast(const Code& code, const std::string& type) override;
  [[nodiscard]] bool overrides(const Function& method, const Class& seen) const override;
  std::string global(const Variable& name) override;

  // Expressions: cpp_expressions.cpp
  Code value(const Expr& expr) override;
  void checkOrder(Operands all) const;
  Code exact(const Operand& from) override;
  Code quoted(const std::string& text) override { return {Writer::quoted(text).text, Level::Postfix, true}; }
  Code variable(const Expr& name) override;
  Code call(const Expr& node) override { return asOperand(TypedWriter::call(node)); }
  Code list(const Expr& node) override { return asOperand(TypedWriter::list(node)); }
  Code builtin(const Expr& node) override;
  /// Unlike Java's, a `new` can't be followed by a member.
  static Code asOperand(Code code);
  static const Class* parentWith(const Class& owner, const std::string& name);
  std::string superOf(const Expr& node) override;
  Code methodValue(const Expr& node) override;
  Code operatorCall(const Expr& node, const OperandList& both) override;
  /// It is only ever called while the locals around it live.
  [[nodiscard]] bool isBorrowed(const Function& inner) const;
  Code lambda(const Function& inner) override;

  // Classes: cpp_classes.cpp
  /// It uses a class that is not complete where the member stands, so it is defined after all the classes.
  [[nodiscard]] bool looksAhead(const Member& each) const;
  std::string field(const Member& each, const std::string& scope);
  std::string declaration(const Member& each);
  std::string declareClass(const Stmt& stmt) override;

  static std::set<const Expr*> calleesIn(const Program& source);

  std::string unit_;
  Texts later_;
  std::set<const Class*> begun_;
  std::set<const Class*> namedEarly_;
  std::set<const Variable*> usedInClasses_;
  std::set<const Function*> borrowed_;
  std::set<const Expr*> calledAtOnce_ = calleesIn(program);
  bool needsTypeInfo_ = false;
  bool usesStringLiterals_ = false;
};

}  // namespace paralox::lab::translation
