#include <utility>

#include "paralox/core/syntax/parser.hpp"

namespace paralox {

template <class Type>
Parser::Stmt Parser::withValue(Position at, Expr value) {
  const auto node = tree_.make<Type>(at);
  tree_.link(node, &Type::value, value);
  return node;
}

void Parser::declarationsUntil(TokenKind end, Id<ast::Block> block) {
  const bool inLoop = inLoop_;
  while (!check(end) && !check(End)) {
    try {
      const Nested nested(*this, statementDepth_);
      tree_.append(block, &ast::Block::statements, declaration());
    } catch (const Panic&) {
      inLoop_ = inLoop;
      synchronize();
    }
  }
}

Parser::Stmt Parser::declaration() {
  if (match(Class)) return classDeclaration();
  if (match(Var)) return varDeclaration();
  return check(Fun) && following_.kind != LeftParen ? funDeclaration() : statement();
}

Parser::Stmt Parser::funDeclaration() {
  advance();
  const auto node = tree_.make<ast::Fun>(current_.span.offset);
  const Id<ast::Name> declared = expectName("Expect function name.");
  expect(LeftParen, "Expect '(' after function name.");
  tree_.link(node, &ast::Fun::function, function(declared, false));
  return node;
}

Parser::Id<ast::Body> Parser::emptyBody(Position at) {
  const auto body = tree_.make<ast::Body>(at);
  tree_.link(body, &ast::Body::home, tree_.name(ast::kSuper, at));
  return body;
}

Parser::Stmt Parser::classDeclaration() {
  const auto node = tree_.make<ast::Class>(current_.span.offset);
  const Id<ast::Body> body = emptyBody(current_.span.offset);
  tree_.link(node, &ast::Class::name, expectName("Expect class name."));
  tree_.link(node, &ast::Class::body, body);
  if (match(Less)) {
    std::size_t count = 0;
    do {
      if (count++ == kMaxArguments) report(current_, "Can't have more than 255 parents.");
      const Id<ast::Name> parent = expectName("Expect superclass name.");
      if (tree_[parent].symbol == tree_[node].name->symbol)
        report(previous_, "A class can't inherit from itself.");
      tree_.append(body, &ast::Body::parents, parent);
    } while (match(Comma));
  }
  expect(LeftBrace, "Expect '{' before class body.");
  while (!check(RightBrace) && !check(End)) tree_.append(body, &ast::Body::members, method());
  expect(RightBrace, "Expect '}' after class body.");
  return node;
}

Parser::Stmt Parser::varDeclaration() {
  const auto node = tree_.make<ast::Var>(current_.span.offset);
  tree_.link(node, &ast::Var::name, expectName("Expect variable name."));
  if (match(Equal)) tree_.link(node, &ast::Var::value, expression());
  expect(Semicolon, "Expect ';' after variable declaration.");
  return node;
}

Parser::Stmt Parser::statement() {
  const Position at = current_.span.offset;
  if (match(If)) return ifStatement();
  if (match(For)) return forStatement();
  if (match(While)) return whileStatement();
  if (match(LeftBrace)) return block();
  if (match(Print)) {
    const Expr value = expression();
    expect(Semicolon, "Expect ';' after value.");
    return withValue<ast::Print>(at, value);
  }
  if (match(Return)) {
    const Expr value = check(Semicolon) ? Expr() : expression();
    expect(Semicolon, "Expect ';' after return value.");
    return withValue<ast::Return>(at, value);
  }
  if (inLoop_ && following_.kind == Semicolon && (current_.text == "break" || current_.text == "continue")) {
    const auto node = tree_.make<ast::Leave>(at);
    tree_[node].flag = advance().text == "continue";
    advance();
    return node;
  }
  return expressionStatement();
}

Parser::Stmt Parser::controlledStatement() {
  // `if (c) { ... }` is one level, which the block counts.
  if (check(LeftBrace)) return statement();
  const Nested nested(*this, statementDepth_);
  return statement();
}

Parser::Stmt Parser::expressionStatement() {
  const Expr value = expression();
  if (kind_ != SourceKind::Entry || !check(End)) expect(Semicolon, "Expect ';' after expression.");
  return withValue<ast::Evaluate>(tree_[value].at, value);
}

Parser::Stmt Parser::ifStatement() {
  const auto node = tree_.make<ast::If>(previous_.span.offset);
  do {
    const auto clause = tree_.make<ast::Clause>(previous_.span.offset);
    expect(LeftParen, "Expect '(' after 'if'.");
    tree_.link(clause, &ast::Clause::condition, expression());
    expect(RightParen, "Expect ')' after if condition.");
    tree_.link(clause, &ast::Clause::body, controlledStatement());
    tree_.append(node, &ast::If::clauses, clause);
    if (!match(Else)) return node;
  } while (match(If));
  tree_.link(node, &ast::If::otherwise, controlledStatement());
  return node;
}

Parser::Id<ast::Loop> Parser::emptyLoop() {
  const auto loop = tree_.make<ast::Loop>(previous_.span.offset);
  tree_[loop].token = previous_.kind;
  tree_.link(loop, &ast::Loop::start, tree_.block(previous_.span.offset));
  return loop;
}

Parser::Stmt Parser::forStatement() {
  const Id<ast::Loop> loop = emptyLoop();
  const Id<ast::Block> start = tree_.idOf(*tree_[loop].start);
  expect(LeftParen, "Expect '(' after 'for'.");
  if (!match(Semicolon))
    tree_.append(start, &ast::Block::statements, match(Var) ? varDeclaration() : expressionStatement());
  if (!check(Semicolon)) tree_.link(loop, &ast::Loop::condition, expression());
  expect(Semicolon, "Expect ';' after loop condition.");
  if (!check(RightParen)) tree_.link(loop, &ast::Loop::increment, expression());
  expect(RightParen, "Expect ')' after for clauses.");
  return loopBody(loop);
}

Parser::Stmt Parser::whileStatement() {
  const Id<ast::Loop> loop = emptyLoop();
  expect(LeftParen, "Expect '(' after 'while'.");
  tree_.link(loop, &ast::Loop::condition, expression());
  expect(RightParen, "Expect ')' after condition.");
  return loopBody(loop);
}

Parser::Stmt Parser::loopBody(Id<ast::Loop> loop) {
  const bool wasInLoop = std::exchange(inLoop_, true);
  tree_.link(loop, &ast::Loop::body, controlledStatement());
  inLoop_ = wasInLoop;
  return loop;
}

Parser::Id<ast::Block> Parser::block() {
  const Id<ast::Block> node = tree_.block(previous_.span.offset);
  declarationsUntil(RightBrace, node);
  expect(RightBrace, "Expect '}' after block.");
  return node;
}

Parser::Id<ast::Member> Parser::method() {
  const auto node = tree_.make<ast::Member>(current_.span.offset);
  const Id<ast::Name> declared = expectName("Expect method name.");
  tree_.link(node, &ast::Member::name, declared);
  expect(LeftParen, "Expect '(' after method name.");
  tree_.link(node, &ast::Member::method, function(declared, true));
  return node;
}

Parser::Id<ast::Function> Parser::function(Id<ast::Name> declared, bool inBody) {
  const Id<ast::Function> node = tree_.function(tree_[declared].at);
  tree_.link(node, &ast::Function::name, declared);
  if (inBody) {
    tree_[node].isMethod = true;
    tree_[node].isInitializer = tree_[declared].symbol == ast::kInit;
    addParameter(node, tree_.name(ast::kThis, tree_[declared].at));
  }
  if (!check(RightParen)) {
    std::size_t count = inBody ? 1 : 0;
    do {
      parameter(node, count++);
    } while (match(Comma));
  }
  expect(RightParen, "Expect ')' after parameters.");
  expect(LeftBrace, "Expect '{' before function body.");
  const bool wasInLoop = std::exchange(inLoop_, false);
  tree_.link(node, &ast::Function::body, block());
  inLoop_ = wasInLoop;
  tree_[node].end = previous_.span.offset;
  return node;
}

Parser::Id<ast::Parameter> Parser::addParameter(Id<ast::Function> owner, Id<ast::Name> declared) {
  const auto node = tree_.make<ast::Parameter>(tree_[declared].at);
  tree_.link(node, &ast::Parameter::name, declared);
  tree_.append(owner, &ast::Function::parameters, node);
  return node;
}

void Parser::parameter(Id<ast::Function> owner, std::size_t index) {
  if (index == kMaxArguments + (tree_[owner].isMethod ? 1 : 0)) {
    report(current_, "Can't have more than 255 parameters.");
  }
  if (index == 0 && match(This)) {
    tree_[owner].isMethod = true;
  } else {
    expect(Identifier, "Expect parameter name.");
  }
  const Id<ast::Parameter> node = addParameter(owner, name(previous_));
  if (!match(Colon)) return;
  tree_.link(node, &ast::Parameter::annotation, expectName("Expect type name after ':'."));
  tree_[owner].isAnnotated = true;
}

}  // namespace paralox
