// The grammar of expressions. Binary operators are parsed by precedence climbing: one function, given how
// tightly the next operator must bind, in place of a function for each level. `a.b(c) + d` becomes one chain
// of steps and no nest, so later passes need no recursion for a long one.

#include "paralox/core/syntax/grammar/parser.hpp"

namespace paralox {
namespace {

/// How tightly a binary operator binds; 0 for any other token.
int strength(TokenKind kind) {
  using enum TokenKind;
  switch (kind) {
    case Or: return 1;
    case And: return 2;
    case EqualEqual:
    case BangEqual: return 3;
    case Less:
    case LessEqual:
    case Greater:
    case GreaterEqual: return 4;
    case Plus:
    case Minus: return 5;
    case Star:
    case Slash:
    case Percent: return 6;
    default: return 0;
  }
}

/// The operator in a sign such as `+=`; `End` for any other token.
TokenKind operatorIn(TokenKind sign) {
  using enum TokenKind;
  switch (sign) {
    case PlusEqual: return Plus;
    case MinusEqual: return Minus;
    case StarEqual: return Star;
    case SlashEqual: return Slash;
    case PercentEqual: return Percent;
    default: return End;
  }
}

// An operator or a getter can run code too, but never a lifted function, and only one of those can assign a
// variable that is in a register.
ast::Effects effectsOf(const ast::Step& step) {
  const bool calls = step.kind == ast::Kind::Call || step.kind == ast::Kind::Send;
  return ast::effectsOf(step.operands) | ast::Effects{false, calls};
}

}  // namespace

void Parser::addEffects(Expr expression, ast::Effects more) {
  tree_[expression].effects = tree_[expression].effects | more;
}

Parser::Expr Parser::extend(Expr left, Id<ast::Step> step) {
  Id<ast::Chain> chain(left.index);
  if (tree_[left].kind != ast::Kind::Chain) {
    chain = tree_.make<ast::Chain>(tree_[left].at);
    tree_.link(chain, &ast::Chain::first, left);
  }
  addEffects(chain, tree_[left].effects | effectsOf(tree_[step]));
  tree_.append(chain, &ast::Chain::steps, step);
  return chain;
}

Parser::Expr Parser::expression() {
  const Nested nested(*this, expressionDepth_);
  const Expr left = binary(1);
  if (check(Question)) return conditional(left);
  const bool assigns = check(Equal) || operatorIn(current_.kind) != End;
  return assigns ? assignment(left, previous_.kind == RightParen) : left;
}

Parser::Expr Parser::conditional(Expr condition) {
  advance();
  const auto node = tree_.make<ast::Conditional>(tree_[condition].at);
  tree_.link(node, &ast::Conditional::condition, condition);
  tree_.link(node, &ast::Conditional::ifTrue, expression());
  expect(Colon, "Expect ':' after the first branch of '?'.");
  tree_.link(node, &ast::Conditional::ifFalse, expression());
  addEffects(node, tree_[condition].effects | tree_[node].ifTrue->effects | tree_[node].ifFalse->effects);
  return node;
}

Parser::Expr Parser::assignment(Expr target, bool parenthesized) {
  const Token equals = advance();
  const Expr value = expression();
  const Position at = tree_[target].at;
  const auto finish = [&](Id<ast::Assignment> node, ast::Effects effects) {
    tree_[node].token = operatorIn(equals.kind);
    tree_[node].sign = equals.span.offset;
    tree_.link(node, &ast::Assignment::value, value);
    addEffects(node, tree_[value].effects | effects);
    return node;
  };
  const auto* variable = tree_[target].as<ast::Name>();
  if (!parenthesized && variable != nullptr && variable->symbol != ast::kThis) {
    const auto node = tree_.make<ast::Assign>(at);
    tree_.link(node, &ast::Assign::name, Id<ast::Name>(target.index));
    return finish(node, {true, false});
  }
  const auto* chain = tree_[target].as<ast::Chain>();
  if (!parenthesized && chain != nullptr &&
      (chain->steps.back().kind == ast::Kind::Get || chain->steps.back().kind == ast::Kind::Index)) {
    const Id<ast::Step> place = tree_.takeLastStep(tree_.idOf(*chain));
    const Expr object = chain->steps.empty() ? tree_.idOf(*chain->first) : target;
    const auto node = tree_.make<ast::Store>(at);
    tree_.link(node, &ast::Store::object, object);
    tree_.link(node, &ast::Store::place, place);
    return finish(node, tree_[target].effects);
  }
  report(equals, "Invalid assignment target.");
  return target;
}

Parser::Expr Parser::binary(int weakest) {
  Expr left = unary();
  while (strength(current_.kind) >= weakest) {
    const TokenKind op = current_.kind;
    const Position at = advance().span.offset;
    left = combine(left, op, at, binary(strength(op) + 1));
  }
  return left;
}

Parser::Expr Parser::combine(Expr left, TokenKind op, Position at, Expr right) {
  if (op != And && op != Or) {
    const auto step = tree_.make<ast::Step>(at, ast::Kind::Operator);
    tree_[step].token = op;
    tree_.append(step, &ast::Step::operands, right);
    return extend(left, step);
  }
  Id<ast::Logical> run(left.index);
  if (tree_[left].kind != ast::Kind::Logical || tree_[left].token != op) {
    run = tree_.make<ast::Logical>(tree_[left].at);
    tree_[run].token = op;
    tree_.append(run, &ast::Logical::operands, left);
  }
  addEffects(run, tree_[left].effects | tree_[right].effects);
  tree_.append(run, &ast::Logical::operands, right);
  return run;
}

Parser::Expr Parser::unary() {
  if (check(Bang) || check(Minus)) return prefixed();
  Expr left = primary();
  while (check(Dot) || check(LeftParen) || check(LeftBracket)) left = suffixed(left);
  return left;
}

Parser::Expr Parser::prefixed() {
  const Nested nested(*this, expressionDepth_);
  const TokenKind op = current_.kind;
  const Position at = advance().span.offset;
  const Expr operand = unary();
  if (ast::Expr& inner = tree_[operand]; op == Minus && inner.token == Number) {
    inner.flag = !inner.flag;
    return operand;
  }
  const auto node = tree_.make<ast::Unary>(at);
  tree_[node].token = op;
  tree_.link(node, &ast::Unary::operand, operand);
  addEffects(node, tree_[operand].effects);
  return node;
}

Parser::Expr Parser::suffixed(Expr left) {
  if (match(Dot)) return extend(left, member("Expect property name after '.'."));
  const bool isCall = check(LeftParen);
  const auto step = tree_.make<ast::Step>(advance().span.offset, isCall ? ast::Kind::Call : ast::Kind::Index);
  if (isCall) {
    arguments(step);
  } else {
    tree_.append(step, &ast::Step::operands, expression());
    expect(RightBracket, "Expect ']' after index.");
  }
  return extend(left, step);
}

Parser::Id<ast::Step> Parser::member(std::string_view missingName) {
  const Id<ast::Name> property = expectName(missingName);
  const bool isSend = match(LeftParen);
  const auto step = tree_.make<ast::NamedStep>(tree_[property].at, isSend ? ast::Kind::Send : ast::Kind::Get);
  tree_.link(step, &ast::NamedStep::member, property);
  if (isSend) arguments(step);
  return step;
}

void Parser::arguments(Id<ast::Step> call) {
  if (!check(RightParen)) {
    std::size_t count = 0;
    do {
      if (count++ == kMaxArguments) report(current_, "Can't have more than 255 arguments.");
      tree_.append(call, &ast::Step::operands, expression());
    } while (match(Comma));
  }
  expect(RightParen, "Expect ')' after arguments.");
}

Parser::Expr Parser::primary() {
  if (match(LeftParen)) {
    const Expr inner = expression();
    expect(RightParen, "Expect ')' after expression.");
    return inner;
  }
  if (check(LeftBracket)) return list();
  if (check(Super)) return superExpression();
  if (check(Fun) && following_.kind == LeftParen) return lambda();
  // `object` is no reserved word: only a brace after it, or after its arguments, makes a literal.
  const bool opens = following_.kind == LeftBrace || following_.kind == LeftParen;
  return opens && current_.text == "object" ? objectOrCall() : atom();
}

Parser::Expr Parser::atom() {
  if (check(Identifier) || check(This)) return name(advance());
  if (check(Word)) {
    const auto node = tree_.make<ast::Word>(current_.span.offset);
    tree_[node].name = tree_.symbol(advance().text.substr(1));
    return node;
  }
  if (!check(Number) && !check(String) && !check(True) && !check(False) && !check(Nil))
    fail("Expect expression.");
  const auto node = tree_.make<ast::Literal>(current_.span.offset);
  tree_[node].token = advance().kind;
  return node;
}

Parser::Expr Parser::superExpression() {
  const auto node = tree_.make<ast::Super>(current_.span.offset);
  tree_.link(node, &ast::Super::keyword, name(advance()));
  tree_.link(node, &ast::Super::receiver, tree_.name(ast::kThis, tree_[node].at));
  expect(Dot, "Expect '.' after 'super'.");
  tree_.link(node, &ast::Super::step, member("Expect superclass method name."));
  addEffects(node, effectsOf(*tree_[node].step));
  return node;
}

Parser::Expr Parser::lambda() {
  const auto node = tree_.make<ast::Lambda>(advance().span.offset);
  advance();
  const Id<ast::Function> made = startFunction(false);
  nameFunction(made, tree_.name(ast::kNoName, tree_[node].at));
  tree_.link(node, &ast::Lambda::function, finishFunction(made));
  return node;
}

Parser::Expr Parser::list() {
  const auto node = tree_.make<ast::List>(advance().span.offset);
  while (!check(RightBracket)) {
    tree_.append(node, &ast::List::items, expression());
    if (!match(Comma)) break;
  }
  expect(RightBracket, "Expect ']' after list items.");
  addEffects(node, ast::effectsOf(tree_[node].items));
  return node;
}

Parser::Expr Parser::objectOrCall() {
  const Token token = advance();
  const auto call = tree_.make<ast::Step>(current_.span.offset, ast::Kind::Call);
  if (match(LeftParen)) arguments(call);
  if (!match(LeftBrace)) return extend(name(token), call);

  const auto node = tree_.make<ast::Object>(token.span.offset);
  const Id<ast::Body> body = emptyBody(token.span.offset);
  tree_.link(node, &ast::Object::body, body);
  ast::TreeBuilder::move(tree_[body].parents, tree_[call].operands);
  addEffects(node, ast::effectsOf(tree_[body].parents));
  while (!check(RightBrace) && !check(End)) {
    const Id<ast::Member> each = literalMember();
    tree_.append(body, &ast::Body::members, each);
    if (tree_[each].value != nullptr) addEffects(node, tree_[each].value->effects);
    const bool isClosed = previous_.kind == Semicolon || tree_[each].method != nullptr;
    if (!match(Comma) && !isClosed) break;
  }
  expect(RightBrace, "Expect '}' after object body.");
  tree_[body].end = previous_.span.offset;
  return node;
}

}  // namespace paralox
