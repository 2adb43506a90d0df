#include <utility>

#include "paralox/core/syntax/grammar/parser.hpp"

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
    // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the analyser follows no exception.
    const Start start = here();
    try {
      const Nested nested(*this, statementDepth_);
      tree_.append(block, &ast::Block::statements, declaration());
      continue;
    } catch (const Panic&) {
      inLoop_ = inLoop;
    }
    recover(start, false);
  }
}

Parser::Stmt Parser::declaration() {
  if (startsDeclaration(Class)) return classDeclaration();
  if (startsDeclaration(Var)) return varDeclaration(varHead());
  if (startsFunDeclaration()) return funDeclaration();
  if (current_.text == "import" && following_.kind == String) return importStatement();
  return current_.text == "nonlocal" && following_.kind == Identifier ? nonlocalStatement() : statement();
}

Parser::Stmt Parser::importStatement() {
  const auto node = tree_.make<ast::Import>(current_.span.offset);
  if (statementDepth_ > 1) report(current_, "Can only import at top level.");
  advance();
  tree_.link(node, &ast::Import::path, Id<ast::Literal>(atom().index));
  endStatement("Expect ';' after the file's name.");
  return node;
}

Parser::Stmt Parser::nonlocalStatement() {
  const auto node = tree_.make<ast::Nonlocal>(advance().span.offset);
  do {
    tree_.append(node, &ast::Nonlocal::names, expectName("Expect variable name."));
  } while (match(Comma));
  endStatement("Expect ';' after variable name.");
  return node;
}

Parser::Id<ast::Body> Parser::emptyBody(Position at) {
  const auto body = tree_.make<ast::Body>(at);
  tree_.link(body, &ast::Body::home, tree_.name(ast::kSuper, at));
  return body;
}

// As with a `fun`, modifiers must be on the line of their keyword. Those of a class's members are not among
// them.
bool Parser::modifies(TokenKind keyword) const {
  if (modifierNamed(current_.text)) return false;
  std::vector<Diagnostic> ignored;
  Lexer ahead = lexer_.fork(ignored);
  Token token = following_;
  while (token.kind == Identifier && token.span.line == current_.span.line) token = ahead.next();
  return token.kind == keyword && token.span.line == current_.span.line && ahead.next().kind == Identifier;
}

template <class Node>
Parser::Id<Node> Parser::modifiersBefore(TokenKind keyword) {
  const auto node = tree_.make<Node>(current_.span.offset);
  while (!match(keyword)) {
    const Token word = advance();
    tree_.append(node, &Node::modifierNames, tree_.name(tree_.symbol(word.text), word.span.offset));
  }
  tree_[node].at = current_.span.offset;
  return node;
}

Parser::Stmt Parser::classDeclaration() {
  const auto node = modifiersBefore<ast::Class>(Class);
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
  classMembers(body);
  expect(RightBrace, "Expect '}' after class body.");
  tree_[body].end = previous_.span.offset;
  return node;
}

void Parser::classMembers(Id<ast::Body> body) {
  const bool inLoop = inLoop_;
  while (!check(RightBrace) && !check(End)) {
    // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the analyser follows no exception.
    const Start start = here();
    try {
      tree_.append(body, &ast::Body::members, bodyMember(false));
      continue;
    } catch (const Panic&) {
      inLoop_ = inLoop;
    }
    recover(start, true);
  }
}

Parser::Id<ast::Var> Parser::varHead() {
  const auto node = modifiersBefore<ast::Var>(Var);
  tree_.link(node, &ast::Var::name, expectName("Expect variable name."));
  tree_.link(node, &ast::Var::annotation, annotationFor(tree_[node].name->symbol));
  return node;
}

Parser::Stmt Parser::varDeclaration(Id<ast::Var> node) {
  if (match(Equal)) tree_.link(node, &ast::Var::value, expression());
  endStatement("Expect ';' after variable declaration.");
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
    endStatement("Expect ';' after value.");
    return withValue<ast::Print>(at, value);
  }
  if (match(Return)) {
    const Expr value = check(Semicolon) ? Expr() : expression();
    endStatement("Expect ';' after return value.");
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
  if (kind_ != SourceKind::Entry || !check(End)) endStatement("Expect ';' after expression.");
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

Parser::Id<ast::Loop> Parser::emptyLoop(TokenKind keyword, Id<ast::Block> start) {
  const auto loop = tree_.make<ast::Loop>(tree_[start].at);
  tree_[loop].token = keyword;
  tree_.link(loop, &ast::Loop::start, start);
  return loop;
}

Parser::Stmt Parser::forIn(Id<ast::Block> start) {
  const auto loop = tree_.make<ast::ForIn>(tree_[start].at);
  advance();
  tree_.link(loop, &ast::ForIn::start, start);
  tree_.link(loop, &ast::ForIn::sequence, expression());
  expect(RightParen, "Expect ')' after for clauses.");
  tree_.link(loop, &ast::ForIn::body, loopBody());
  return loop;
}

Parser::Stmt Parser::forStatement() {
  const Id<ast::Block> start = tree_.block(previous_.span.offset);
  expect(LeftParen, "Expect '(' after 'for'.");
  if (startsDeclaration(Var)) {
    const Id<ast::Var> variable = varHead();
    tree_.append(start, &ast::Block::statements, variable);
    if (current_.text == "in") return forIn(start);
    varDeclaration(variable);
  } else if (!match(Semicolon)) {
    tree_.append(start, &ast::Block::statements, expressionStatement());
  }
  const Id<ast::Loop> loop = emptyLoop(For, start);
  if (!check(Semicolon)) tree_.link(loop, &ast::Loop::condition, expression());
  expect(Semicolon, "Expect ';' after loop condition.");
  if (!check(RightParen)) tree_.link(loop, &ast::Loop::increment, expression());
  expect(RightParen, "Expect ')' after for clauses.");
  tree_.link(loop, &ast::Loop::body, loopBody());
  return loop;
}

Parser::Stmt Parser::whileStatement() {
  const Id<ast::Loop> loop = emptyLoop(While, tree_.block(previous_.span.offset));
  expect(LeftParen, "Expect '(' after 'while'.");
  tree_.link(loop, &ast::Loop::condition, expression());
  expect(RightParen, "Expect ')' after condition.");
  tree_.link(loop, &ast::Loop::body, loopBody());
  return loop;
}

Parser::Stmt Parser::loopBody() {
  const bool wasInLoop = std::exchange(inLoop_, true);
  const Stmt body = controlledStatement();
  inLoop_ = wasInLoop;
  return body;
}

Parser::Id<ast::Block> Parser::block() {
  const Id<ast::Block> node = tree_.block(previous_.span.offset);
  declarationsUntil(RightBrace, node);
  expect(RightBrace, "Expect '}' after block.");
  return node;
}

}  // namespace paralox
