// Operators where one operand's class gives the method. The rule `operands` says which is asked, and in what
// order.

#include "paralox/objmodel/object_model.hpp"

namespace paralox {
namespace {

using Operands = MemberRules::Operands;

/// `a < b` is `b > a`. Any other operator is its own mirror image.
Operator mirrorOf(Operator op) {
  switch (op) {
    case Operator::Less: return Operator::Greater;
    case Operator::LessEqual: return Operator::GreaterEqual;
    case Operator::Greater: return Operator::Less;
    case Operator::GreaterEqual: return Operator::LessEqual;
    default: return op;
  }
}

class OperandSearch {
 public:
  OperandSearch(Query& query, const MemberRules& rules) : query_(query), rules_(rules) {}

  /// The operand's method for the operator, that is marked `right` or is not. Where the rule is `reflected`,
  /// the same method for a comparison can also be written as its mirror image.
  [[nodiscard]] std::optional<Slot> methodOf(const Holder& operand, Operator op, bool isRight) const {
    const bool hasMirror = rules_.operands == Operands::Reflected && mirrorOf(op) != op;
    for (const Holder& holder : isObject(operand.kind()) ? query_.order(operand) : Order()) {
      // Lua asks only the metatable. That of an instance is its class, and that of a class is its parent.
      const bool isMetatable = rules_.operands == Operands::Either && !holder.isSameAs(operand);
      if (rules_.operands == Operands::Either && !isMetatable && Members::isClass(holder)) continue;
      std::optional<Slot> own = methodIn(holder, op, isRight);
      const std::optional<Slot> mirrored =
          hasMirror ? methodIn(holder, mirrorOf(op), !isRight) : std::nullopt;
      if (mirrored && (!own || mirrored->index > own->index)) own = mirrored;
      if (!own && isMetatable) query_.because("operands", "a class does not inherit operators");
      if (own || !rules_.inherits || isMetatable) return own;
    }
    return std::nullopt;
  }

  /// Whether the right operand's class is below the left's.
  [[nodiscard]] bool isRightMoreSpecific() const {
    const Holder left = query_.receiver();
    const Holder right = query_.argument(0);
    if (left.kind() != Kind::Object || right.kind() != Kind::Object || haveSameClass()) return false;
    const std::vector<Holder> classes = query_.parentsOf(left);
    return classes.size() == 1 && query_.isa(right, *classes.front().type());
  }

  [[nodiscard]] bool haveSameClass() const {
    return query_.receiver().shape().lineage == query_.argument(0).shape().lineage;
  }

 private:
  [[nodiscard]] std::optional<Slot> methodIn(const Holder& holder, Operator op, bool isRight) const {
    for (const Slot& method : holder.methods(query_.nameFor(signOf(op)))) {
      const bool isHidden = method.is(Modifier::Private) && rules_.privacy != MemberRules::Privacy::Ignored &&
                            !query_.isBeside(method);
      if (method.is(Modifier::Right) == isRight && !isHidden && !Members::isStatic(method)) return method;
    }
    return std::nullopt;
  }

  Query& query_;
  const MemberRules& rules_;
};

}  // namespace

Plan ObjectModel::operate(Query& query) const {
  const Operands rule = memberRules_.operands;
  const Operator op = *query.op();
  const OperandSearch search(query, memberRules_);
  const auto onRight = [&](const Slot& method, const char* why) {
    query.because("operands", why);
    Plan plan = Plan::call(method, self(method, query.argument(0)));
    plan.isReversed = true;
    return plan;
  };
  const bool isBinary = op < Operator::GetIndex;
  const bool compares = mirrorOf(op) != op;

  if (rule == Operands::Either && (op == Operator::Greater || op == Operator::GreaterEqual)) {
    std::optional<Slot> method = search.methodOf(query.argument(0), mirrorOf(op), false);
    if (!method) method = search.methodOf(query.receiver(), mirrorOf(op), false);
    if (method) return onRight(*method, "a > b is b < a");
  }
  if (rule == Operands::Reflected && isBinary && search.isRightMoreSpecific()) {
    const std::optional<Slot> method = search.methodOf(query.argument(0), op, true);
    const std::optional<Slot> inherited = search.methodOf(query.receiver(), op, true);
    if (method && (compares || !inherited || inherited->signature() != method->signature()))
      return onRight(*method, "the right operand is of a subclass, so it is asked first");
  }
  if (rule == Operands::Either && isBinary) {
    if (const auto method = search.methodOf(query.receiver(), op, false)) return calling(query, *method);
  } else if (isObject(query.receiver().kind())) {
    const Members members(query, memberRules_);
    std::optional<Slot> method = members.ownField();
    if (!method)
      method = rule == Operands::Reflected && compares ? search.methodOf(query.receiver(), op, false)
                                                       : members.nearest(Members::Use::Read);
    if (method) return calling(query, *method);
  }
  if (!isBinary) noSuchOperator(query);
  const std::optional<Slot> method = search.methodOf(query.argument(0), op, rule != Operands::Either);
  if (!method) noSuchOperator(query);
  if (rule == Operands::Either) {
    query.because("operands", "the right operand's method runs, with the left one as this");
    return Plan::call(*method, query.receiver());
  }
  if (rule == Operands::Left || (rule == Operands::Reflected && !compares && search.haveSameClass())) {
    query.because("operands", rule == Operands::Left
                                  ? "only the left operand is asked"
                                  : "the right operand is not asked if its class is the left's");
    noSuchOperator(query);
  }
  return onRight(*method, "the left operand has no answer, so the right one is asked");
}

void ObjectModel::noSuchOperator(Query& query) {
  throw RuntimeError::noAnswer(RuntimeError::wrongOperands(*query.op()));
}

}  // namespace paralox
