#pragma once

#include <map>
#include <utility>

#include "paralox/tools/lab/translate/program/queries.hpp"
#include "paralox/tools/lab/translate/types/infer.hpp"
#include "paralox/tools/lab/translate/types/presence.hpp"

namespace paralox::lab::translation {

/// Lets values flow from where they are made to each slot that they can reach, and goes over the program
/// until nothing changes. It ignores the order of statements, as a declared type does.
class Inference {
 public:
  Inference(Program& program, Dispatch dispatch, Leniency leniency)
      : program_(program), dispatch_(dispatch), leniency_(leniency) {}
  void run();

 private:
  using Functions = std::vector<Function*>;

  // inference.cpp
  [[nodiscard]] bool typed() const { return isTyped(dispatch_); }
  void settle();
  bool merge(Type& into, const Type& from);
  void flow(const Type& type, Slot& slot);
  void unify(Slot& a, Slot& b);
  void unifySignatures(Function& a, Function& b);
  void annotate(Slot& slot, const Expr* annotation);
  Type instancesOf(Class& ancestor);
  /// A use of a value of which nothing is known, as in a function that is never called, tells its type.
  void expect(Expr& expr, const Type& type);
  void give(Expr& value, Slot& slot);
  void statements(const Statements& body);
  void statement(Stmt& stmt);
  void function(Function& inner);
  const Type& expr(Expr& node);
  Type evaluate(Expr& node);
  Type assign(Expr& node);

  // infer_members.cpp
  void prepareClasses();
  void members(Class& owner);
  void adopt(Class& heir, const Type& parents);
  Class* familyOf(Class* member);
  const Functions& methodsOfFamily(Class* family, const std::string& name);
  Field* fieldOf(Class& holder, const std::string& name, bool creates);
  void findMembers(Expr& node, const Type& receiver, const std::string& name, bool creates = false);
  void expectMember(Expr& receiver, const std::string& name);
  Type get(Expr& node);
  void store(Expr& target, Expr& value);

  // infer_classes.cpp
  Field& addField(Class& owner, const std::string& name, const Member* declaration);
  void declareFields(Class& heir);
  void findUnsetFields();
  void relateMethods(Class& heir);
  void relateParameters(Variable& a, Variable& b);
  void relate(Function& a, Function& b);
  bool searchAsCompiler(Expr& node, Class& seen, const std::string& name, bool isStrict);
  void findAsCompiler(Expr& node, const std::vector<Class*>& holders, const std::string& name);

  // infer_overloads.cpp
  Functions chosen(Functions candidates, const Type* receiver, Operands arguments, bool isOperator = false);
  void pass(Expr& argument, Function& target, std::size_t index);
  Type operateTyped(Expr& node, const std::string& sign, Operands operands);

  // infer_calls.cpp
  Type apply(Expr& site, const Functions& candidates, const Type* receiver, Operands arguments);
  void passUntyped(const Expr& site, Function& target, const Type* receiver, Operands arguments);
  Type callBack(Expr& site, const Type& callee, const std::vector<Type>& arguments);
  Type callValue(Expr& site, const Type& callee, const Type* receiver, Operands arguments);
  Type call(Expr& node);
  Type send(Expr& node);
  Type operateUntyped(Expr& node, const std::string& sign, Operands operands);
  Type operate(Expr& node, const std::string& sign, Operands operands);

  // infer_builtins.cpp
  [[nodiscard]] Type number(const Expr& literal) const;
  Type arithmetic(Expr& node);
  Type itemsOf(const Type& sequence);
  Type index(Expr& node);
  Type builtin(Expr& node);
  Type onCollection(Expr& node);
  Type attempt(Expr& node);
  Kinds print(const Type& type);
  [[nodiscard]] bool integersWouldDiffer() const;

  Program& program_;
  Dispatch dispatch_;
  Leniency leniency_;
  Presence presence_{dispatch_ != Dispatch::Generic};
  Function* function_ = nullptr;
  bool changed_ = false;
  bool guesses_ = false;                    ///< All that is sure is known.
  std::map<std::string, Functions> named_;  ///< Only where methods belong to generic functions.
  std::set<std::string> claimed_;           ///< The names that some class declares, or assigns on `this`.
  std::map<Class*, Class*> families_;
  std::map<std::pair<const Class*, std::string>, Functions> familyMethods_;  ///< Those looked for so far.
  std::map<std::pair<const Class*, std::string>, Field*> fields_;
};

}  // namespace paralox::lab::translation
