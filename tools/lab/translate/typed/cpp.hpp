#pragma once

#include "paralox/tools/lab/translate/typed/typed_writer.hpp"
#include "paralox/tools/lab/translate/types/reach.hpp"

namespace paralox::lab::translation {

/// C++17. Objects are held by pointer and never freed. The program stands in a namespace, so that its names
/// hide those of the C library.
class CppWriter final : public TypedWriter {
 public:
  /// `needsTypeInfo` makes all classes polymorphic, as `dynamic_cast` wants them.
  CppWriter(const Program& source, std::string unit, bool needsTypeInfo);
  [[nodiscard]] bool hasCast() const { return hasCast_; }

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

  // What C++ would do otherwise, or leaves undefined: cpp_checks.cpp
  [[nodiscard]] bool nestsLocals() const override { return true; }
  void checkOrder(Operands all) const;
  void checkExpression(const Expr& expr) const;
  void checkAmbiguity(const Expr& call) const;
  void checkEarlyUse(const Class& owner) const;
  void checkResults(const Class& owner);
  void checkCopies(const Class& owner) const;
  /// Refuses a pointer to an ancestor of which the object has several copies.
  void checkOneCopy(const Expr& value, const Class& ancestor) const;

  // Expressions: cpp_expressions.cpp
  Code value(const Expr& expr) override;
  Code fitted(const Operand& from, const Type& to) override;
  Code checkedCast(const Operand& from, const Type& to, std::uint32_t line) override;
  Code amongOverloads(const Expr& call, const Operand& given, const Type& wanted, Kinds rivals) override;
  Code exact(const Operand& from) override;
  Code quoted(const std::string& text) override { return {Writer::quoted(text).text, Level::Postfix, true}; }
  Code variable(const Expr& name) override;
  Code call(const Expr& node) override { return asOperand(TypedWriter::call(node)); }
  Code list(const Expr& node) override { return asOperand(TypedWriter::list(node)); }
  Code builtin(const Expr& node) override;
  /// Unlike Java's, a `new` can't be followed by a member.
  static Code asOperand(Code code);
  std::string superOf(const Expr& node) override;
  Code methodValue(const Expr& node) override;
  Code binary(const Expr& node, const OperandList& both, bool isNegated) override;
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
  Reach reach_{program};
  Texts later_;
  std::set<const Class*> begun_;
  std::set<const Class*> namedEarly_;
  std::set<const Variable*> usedInClasses_;
  std::set<const Function*> borrowed_;
  std::set<const Expr*> calledAtOnce_ = calleesIn(program);
  std::set<const Expr*> annotated_;  ///< The values that go straight into an annotated place.
  bool needsTypeInfo_;
  bool hasCast_ = false;
  bool usesStringLiterals_ = false;
};

}  // namespace paralox::lab::translation
