#pragma once

#include "paralox/tools/lab/translate/types/infer.hpp"
#include "paralox/tools/lab/translate/writing/brace_writer.hpp"

namespace paralox::lab::translation {

/// What Java, C# and C++ share: every declaration names a type, and the top level is split into classes,
/// functions, globals and a `main`.
///
/// An inferred type must not act as a declared one. In Lox an expression without a declared type counts as
/// what it is, so a program is refused where the compiler would choose another member by the type that it
/// sees.
class TypedWriter : public BraceWriter {
 public:
  using BraceWriter::BraceWriter;

 protected:
  /// The top level of the program, each part with its comments.
  struct Sections {
    std::string heading;
    std::string classes;
    std::string globals;
    std::string functions;
    std::string main;
  };

  // typed_types.cpp
  std::string typeName(const Type& type, std::uint32_t line) override;
  /// As the argument of a generic type.
  virtual std::string argumentName(const Type& type, std::uint32_t line) { return typeName(type, line); }
  /// `result` is empty for `void`.
  virtual std::string functionType(const Texts& parameters, const std::string& result,
                                   std::uint32_t line) = 0;
  std::string typeOf(const Variable& name) { return typeName(typeIn(&name.slot), name.line); }
  static bool isVoid(const Function& inner);
  std::string resultOf(const Function& inner);
  /// No type but `Object` has all its values.
  static bool isUntyped(const Type& type);
  Code exact(const Operand& from) override;
  Code fitted(const Operand& from, const Type& to) override;
  /// The value may have that type, but the compiler can't tell.
  static bool narrows(const Type& from, const Type& to);
  /// It fails when it runs if the value has not, as an annotation does.
  virtual Code checkedCast(const Operand& from, const Type& to, std::uint32_t line);
  [[noreturn]] void needsType(const Type& from, const Type& to, std::uint32_t line);
  virtual Code cast(const Code& code, const std::string& type) {
    return {"(" + type + ") " + code.at(Level::Postfix), Level::Unary};
  }

  // typed_checks.cpp
  /// A call through the parent's type runs it.
  [[nodiscard]] virtual bool overrides(const Function& method, const Class& seen) const = 0;
  void checkReceiver(const Expr& node, const Expr& holder, const std::string& name) const;
  void checkOverloads(const Expr& node, Operands arguments) const;
  void checkArgument(const Expr& node, const Function& candidate, const Expr& given, std::size_t index) const;
  void checkAssignedField(const Expr& node) const;
  void checkClass(const Stmt& stmt) const;
  /// A class can have a field and a method of one name.
  [[nodiscard]] virtual bool keepsFieldsApart() const { return false; }
  void checkDeclaration(const Stmt& stmt) const;
  void checkGlobals() const;
  void checkUnit(const std::string& unit) const;
  /// A local may have the name of another local around it.
  [[nodiscard]] virtual bool nestsLocals() const { return false; }
  /// For a local that hides another variable: the language would refuse its name, or misread it.
  [[nodiscard]] bool needsNewName(const Variable& name) const;
  /// The locals that it uses from the functions around it.
  static std::vector<const Variable*> localsUsedBy(const Function& inner);

  // typed_expressions.cpp
  std::string nameOf(const Variable& name) override;
  std::string memberName(const std::string& name) override;
  /// A function or variable of the top level, as the current code must write it.
  virtual std::string global(const Variable& name) = 0;
  static bool isGlobal(const Variable& name) {
    return name.isTopLevel && (name.isCaptured || name.names(Role::Function));
  }
  static bool isDirect(const Variable& name) { return name.isTopLevel && name.names(Role::Function); }
  Code number(const Expr& literal) override;
  Code variable(const Expr& name) override;
  Code builtin(const Expr& node) override;
  Code binary(const Expr& node, const OperandList& both, bool isNegated) override;
  virtual Code operatorCall(const Expr& node, const OperandList& both);
  Code choice(const Expr& whole, const Code& test, const Operand& ifTrue, const Operand& ifFalse) override;
  Code list(const Expr& node) override;
  Code index(const Expr& node) override;
  /// `x -> x + 1`, as Java and C# write it.
  Code arrowLambda(const Function& inner, const std::string& arrow);
  /// `o.name`, `Class.name` or `super.name`.
  std::string member(const Expr& node);
  /// The `o` of that, with its checks.
  virtual std::string holderOf(const Expr& node);
  /// The `var` or the method that it means, if it is declared.
  static const Function* memberAt(const Expr& node);
  virtual std::string superOf(const Expr& node) = 0;
  Code get(const Expr& node) override;
  virtual Code methodValue(const Expr& node) = 0;
  Code send(const Expr& node) override;
  Code call(const Expr& node) override;
  virtual Code argument(const Expr& given, const Type& wanted, bool isExact);
  /// An argument for one of several overloads, so that no conversion of the language's own changes the
  /// choice. `rivals` are the kinds that some overload asks for in its place.
  virtual Code amongOverloads(const Expr& /*call*/, const Operand& given, const Type& /*wanted*/,
                              Kinds /*rivals*/) {
    return given.code;
  }
  Texts arguments(const Expr& node, Operands given, bool isExact = false);
  /// What follows a function value, before its arguments.
  virtual std::string invoker(const Function& /*callee*/) { return {}; }

  // typed_statements.cpp
  Sections sections();
  std::string parameters(const Function& inner);
  std::string body(const Function& inner, const Stmt* skipped = nullptr);
  /// `Type name(parameters) { ... }` after the modifiers.
  std::string define(const std::string& modifiers, const std::string& name, const Function& inner);
  /// A `super.init(...)` or `this.init(...)` that is its first statement.
  static const Stmt* leadingInit(const Function& init);
  static bool chains(const Function& init) { return leadingInit(init) != leadingSuperInit(init); }
  void checkChain(const Function& init) const;
  /// The arguments of that call.
  std::optional<Texts> initArguments(const Function& init);
  /// The constructors that a class without an `init` gets from its parent.
  static std::vector<Function*> inheritedInits(const Class& owner);
  std::string fieldHead(const Field& field);
  std::string fieldValue(const Member& declaration);
  static const Field& fieldOf(const Member& declaration);
  /// The declarations of those that have no `var`.
  std::string assignedFields(const Class& owner, std::string_view before, std::string_view after);
  std::string temporary(const std::string& name, const Operand& source) override;
  std::string evaluate(const Expr& expr) override;
  std::string returns(const Stmt& stmt) override;
  std::string declare(const Stmt& stmt) override;
  std::string function(const Stmt& stmt) override;
  std::string forIn(const Stmt& stmt) override;

 private:
  std::map<const Variable*, std::string> unhidden_;
  int typeDepth_ = 0;
};

}  // namespace paralox::lab::translation
