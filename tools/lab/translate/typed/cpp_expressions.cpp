#include <algorithm>

#include "paralox/tools/lab/translate/typed/cpp.hpp"

namespace paralox::lab::translation {

Code CppWriter::value(const Expr& expr) {
  checkExpression(expr);
  return TypedWriter::value(expr);
}

Code CppWriter::fitted(const Operand& from, const Type& to) {
  const Class* wanted = to.is(kObject) ? commonAncestor(to.instances) : nullptr;
  if (wanted != nullptr && from.expr != nullptr) checkOneCopy(*from.expr, *wanted);
  // C++ would make a character or a bool of a number, where the annotation wants an error.
  const bool isConverted = to.is(kBool) ? !from.type.may(kBool) && !isUntyped(from.type)
                                        : (to.is(kString) && from.type.is(kNumber | kBool)) ||
                                              (to.is(kNumber) && from.type.is(kBool));
  if (isConverted && from.expr != nullptr) needsType(from.type, to, from.expr->line);
  return TypedWriter::fitted(from, to);
}

Code CppWriter::checkedCast(const Operand& from, const Type& to, std::uint32_t line) {
  if (isUntyped(from.type)) needsType(from.type, to, line);
  hasCast_ = true;
  return {fmt::format("{}<{}>({})", helper("cast"), typeName(to, line), from.code.text)};
}

// To make an `optional` or an `Any` is a conversion like the other, and a pointer or a number passes for a
// bool.
Code CppWriter::amongOverloads(const Expr& /*call*/, const Operand& given, const Type& wanted, Kinds rivals) {
  if (given.expr->kind == E::Nil) return given.code;
  const bool isOptional =
      wanted.may(kNil) && wanted.is(kString) && given.type.is(kString) && !given.type.may(kNil);
  const bool mayBeMistaken =
      isUntyped(wanted) && ((rivals & kBool) != 0 || (given.type.may(kBool) && (rivals & kNumber) != 0));
  return (isOptional && rivals != 0) || mayBeMistaken ? cast(given.code, typeName(wanted, given.expr->line))
                                                      : given.code;
}

Code CppWriter::exact(const Operand& from) {
  usesStringLiterals_ |= from.code.isRaw && from.type.may(kString);
  return TypedWriter::exact(from);
}

Code CppWriter::variable(const Expr& name) {
  const bool isOperand = isThis(name) && name.variable->owner->has(Modifier::Right);
  return isOperand ? Code{"&self", Level::Unary} : TypedWriter::variable(name);
}

Code CppWriter::builtin(const Expr& node) {
  if (node.text != "Map") return asOperand(TypedWriter::builtin(node));
  const std::string pointer = typeName(node.type, node.line);
  return asOperand({"new " + pointer.substr(0, pointer.size() - 1) + "()"});
}

Code CppWriter::asOperand(Code code) {
  if (code.text.starts_with("new ")) code.level = Level::Unary;
  return code;
}

std::string CppWriter::superOf(const Expr& node) {
  return nameOf(*parentWith(*methodAround(current)->home, node.text)->variable) + "::";
}

Code CppWriter::methodValue(const Expr& node) {
  if (!calledAtOnce_.contains(&node))
    lacks(node.line, "method that is bound to its receiver", "Wrap the call in a function.");
  return {member(node)};
}

// Without the star it would compare or subtract the pointers.
Code CppWriter::binary(const Expr& node, const OperandList& both, bool isNegated) {
  if (!node.targets.empty() || !both[0].type.is(kObject) || node.text == "==" || node.text == "!=")
    return TypedWriter::binary(node, both, isNegated);
  const Code object{"*" + both[0].code.at(Level::Unary), Level::Unary};
  return phrase(node.text, {{object, {kObject}}, {exact(both[1]), {kObject}}}, node.line);
}

Code CppWriter::operatorCall(const Expr& node, const OperandList& both) {
  const bool isRight = node.targets.front()->has(Modifier::Right);
  // Which operand is an object, and which a pointer, would settle what is ambiguous in Lox.
  if (std::any_of(node.targets.begin(), node.targets.end(),
                  [&](const Function* each) { return each->has(Modifier::Right) != isRight; }))
    lacks(node.line,
          fmt::format("plain counterpart of a '{}' that both operands answer equally well", node.text),
          "Annotate the parameters.");
  const Function& target = *node.targets.front();
  const Type wanted = typeIn(&target.parameters.front()->slot);
  const auto passed = [&](const Operand& from) {
    Code code = exact(from);
    if (const Class* type = wanted.is(kObject) ? commonAncestor(wanted.instances) : nullptr)
      checkOneCopy(*from.expr, *type);
    return code;
  };
  const auto side = [&](const Operand& from, bool isReceiver) -> Operand {
    return {isReceiver ? Code{"*" + from.code.at(Level::Unary), Level::Unary} : passed(from), {kObject}};
  };
  return phrase(node.text, {side(both[0], !isRight), side(both[1], isRight)}, node.line);
}

bool CppWriter::isBorrowed(const Function& inner) const {
  if (inner.variable == nullptr) return borrowed_.contains(&inner);
  return !inner.variable->isUsedAsValue && !inner.variable->isAssigned &&
         std::all_of(program.functions.begin(), program.functions.end(), [&](const Function& user) {
           return &user == &inner || !holds(user.captures, inner.variable) || isBorrowed(user);
         });
}

Code CppWriter::lambda(const Function& inner) {
  const std::vector<const Variable*> used = localsUsedBy(inner);
  const bool shares = isBorrowed(inner);
  for (const Variable* each : used) {
    if (!shares && (each->isAssigned || each->isUsedEarly || each == inner.variable))
      lacks(inner.line, fmt::format("closure that can outlive the local '{}' and still share it", each->name),
            "Keep it in a field of an object.");
  }
  const std::string head = fmt::format("[{}]({})", used.empty() ? "" : shares ? "&" : "=", parameters(inner));
  return {compact(head + (isVoid(inner) ? "" : " -> " + resultOf(inner)), body(inner))};
}

}  // namespace paralox::lab::translation
