#include <algorithm>

#include "paralox/tools/lab/translate/typed/cpp.hpp"

namespace paralox::lab::translation {

Code CppWriter::value(const Expr& expr) {
  const bool isOrdered = expr.kind == E::Call || expr.kind == E::Send;
  if (isOrdered || expr.kind == E::Binary || expr.kind == E::Builtin)
    checkOrder(isOrdered ? argumentsOf(expr) : expr.operands);
  return TypedWriter::value(expr);
}

void CppWriter::checkOrder(Operands all) const {
  Effects before = 0;
  for (const Expr* each : all) {
    const auto disturbs = [](Effects a, Effects b) {
      return (a & kWrites) != 0 && (b & (kReads | kWrites)) != 0;
    };
    if ((before & each->effects & kPrints) != 0 || disturbs(before, each->effects) ||
        disturbs(each->effects, before))
      lacks(each->line, "fixed order for operands, and here it may matter",
            "Put one of them in a variable first.");
    before |= each->effects;
  }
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

const Class* CppWriter::parentWith(const Class& owner, const std::string& name) {
  for (const Class* parent : owner.parents) {
    for (const Class* ancestor : parent->lineage) {
      if (memberNamed(*ancestor, name) != nullptr) return parent;
    }
  }
  return owner.parents.front();
}

std::string CppWriter::superOf(const Expr& node) {
  return nameOf(*parentWith(*methodAround(current)->home, node.text)->variable) + "::";
}

Code CppWriter::methodValue(const Expr& node) {
  if (!calledAtOnce_.contains(&node))
    lacks(node.line, "method that is bound to its receiver", "Wrap the call in a function.");
  return {member(node)};
}

Code CppWriter::operatorCall(const Expr& node, const OperandList& both) {
  const bool isRight = node.targets.front()->has(Modifier::Right);
  const auto side = [&](const Operand& from, bool isReceiver) -> Operand {
    return {isReceiver ? Code{"*" + from.code.at(Level::Unary), Level::Unary} : exact(from), {kObject}};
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
