// Conditions. In an `if` or a loop no Boolean is made: a comparison jumps, and `and`, `or` and `!` only
// decide where to.

#include <utility>

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {
namespace {

/// In the list of opcodes, each test is followed by its opposite.
Op testFor(Op positive, bool when) {
  return when ? positive : static_cast<Op>(static_cast<int>(positive) + 1);
}

Op orderTestWithNumber(TokenKind op) {
  using enum TokenKind;
  switch (op) {
    case Less: return Op::IfLessK;
    case LessEqual: return Op::IfLessEqualK;
    case Greater: return Op::IfGreaterK;
    default: return Op::IfGreaterEqualK;
  }
}

Op equalityTestWith(const ast::Literal& literal) {
  if (literal.token == TokenKind::Number) return Op::IfEqualK;
  return literal.token == TokenKind::String ? Op::IfText : Op::IfSame;
}

bool isEqualitySign(TokenKind sign) { return sign == TokenKind::EqualEqual || sign == TokenKind::BangEqual; }

bool isOrderSign(TokenKind sign) {
  using enum TokenKind;
  return sign == Less || sign == LessEqual || sign == Greater || sign == GreaterEqual;
}

}  // namespace

bool isEquality(const ast::Expr& expression) {
  const auto* chain = expression.as<ast::Chain>();
  return chain != nullptr && isEqualitySign(chain->steps.back().token);
}

void FunctionCompiler::branch(const ast::Expr& condition, bool when, Label& label) {
  const Temporaries temporaries(*this);
  at_ = condition.at;
  if (const auto* literal = condition.as<ast::Literal>()) {
    const bool truth = literal->token != TokenKind::False && literal->token != TokenKind::Nil;
    if (truth == when) emitJump(label, {Op::Jump});
    return;
  }
  if (const auto* logical = condition.as<ast::Logical>()) return branch(*logical, when, label);
  const auto* unary = condition.as<ast::Unary>();
  if (unary != nullptr && unary->token == TokenKind::Bang) return branch(*unary->operand, !when, label);
  if (const auto* chain = condition.as<ast::Chain>()) {
    const ast::Step& last = chain->steps.back();
    if (isEqualitySign(last.token) || (isOrderSign(last.token) && !mayNeedSite(*chain, last)))
      return compare(*chain, when, label);
  }
  emitJump(label, {testFor(Op::IfTrue, when), operand(condition)});
}

void FunctionCompiler::branch(const ast::Logical& condition, bool when, Label& label) {
  const bool decisive = !condition.isAnd();  // The truth of an operand that settles the whole.
  Label skip;
  for (const ast::Expr& each : condition.operands) {
    if (&each != &condition.operands.back()) branch(each, decisive, decisive == when ? label : skip);
  }
  branch(condition.operands.back(), when, label);
  land(skip);
}

void FunctionCompiler::compare(const ast::Chain& chain, bool when, Label& label) {
  const ast::Step& last = chain.steps.back();
  const ast::Expr& other = last.operands.front();
  const auto* literal = other.as<ast::Literal>();
  const bool isEquality = isEqualitySign(last.token);
  if (last.token == TokenKind::BangEqual) when = !when;

  Instruction code{Op::IfEqual, prefix(chain, reserve()).reg};
  if (isEquality ? literal != nullptr : numberIn(other) != nullptr) {
    code.op = isEquality ? equalityTestWith(*literal) : orderTestWithNumber(last.token);
    code.k = constantOf(*literal);
  } else {
    code.b = operand(other);
    if (!isEquality)
      code.op =
          last.token == TokenKind::Less || last.token == TokenKind::Greater ? Op::IfLess : Op::IfLessEqual;
    if (last.token == TokenKind::Greater || last.token == TokenKind::GreaterEqual) {
      std::swap(code.a, code.b);
      function_.swapped.push_back(here());
    }
  }
  code.op = testFor(code.op, when);
  at_ = last.at;
  emitJump(label, code);
}

}  // namespace paralox
