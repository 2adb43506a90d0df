// The grammar of functions, and of the members of classes and object literals. No modifier is a reserved
// word: a name is one if another name or an operator follows it, so `get(key) { }` is still a method named
// `get`.

#include <fmt/format.h>

#include <utility>

#include "paralox/core/syntax/grammar/parser.hpp"

namespace paralox {
namespace {

bool startsOperator(TokenKind kind) { return ast::operatorOf(kind) || kind == TokenKind::LeftBracket; }

std::string countOf(std::size_t parameters) {
  return parameters == 0 ? "no parameters"
                         : fmt::format("{} parameter{}", parameters, parameters > 1 ? "s" : "");
}

}  // namespace

// Modifiers must be on the line of their `fun`. A name at the end of the line above has lost its semicolon.
bool Parser::startsFunDeclaration() const {
  if (!check(Identifier)) return check(Fun) && following_.kind != LeftParen;
  if (following_.kind != Identifier && following_.kind != Fun) return false;
  std::vector<Diagnostic> ignored;
  Lexer ahead = lexer_.fork(ignored);
  Token token = following_;
  while (token.kind == Identifier && token.span.line == current_.span.line) token = ahead.next();
  return token.kind == Fun && token.span.line == current_.span.line && ahead.next().kind != LeftParen;
}

Parser::Stmt Parser::funDeclaration() {
  const Id<ast::Function> made = startFunction(false);
  while (!match(Fun)) addModifier(made, advance());
  const auto node = tree_.make<ast::Fun>(current_.span.offset);
  const Token head = current_;
  nameFunction(made, functionName("Expect function name."));
  expect(LeftParen, "Expect '(' after function name.");
  tree_.link(node, &ast::Fun::function, finishFunction(made));
  checkHead(made, head, false);
  return node;
}

Parser::Id<ast::Name> Parser::functionName(std::string_view missing) {
  const Position at = current_.span.offset;
  if (const auto op = ast::operatorOf(current_.kind)) return advance(), tree_.name(ast::symbolOf(*op), at);
  if (!check(LeftBracket) || following_.kind != RightBracket) return expectName(missing);
  advance();
  advance();
  return tree_.name(ast::symbolOf(match(Equal) ? Operator::SetIndex : Operator::GetIndex), at);
}

// Members

bool Parser::atModifier() const {
  const TokenKind next = following_.kind;
  return (check(Identifier) || check(Class)) &&
         (next == Identifier || next == Class || next == Var || startsOperator(next));
}

void Parser::addModifier(Id<ast::Function> owner, const Token& word) {
  const std::string_view text = word.kind == Class ? "static" : word.text;
  if (const auto known = modifierNamed(text)) tree_[owner].modifiers.add(*known);
  tree_.append(owner, &ast::Function::modifierNames, tree_.name(tree_.symbol(text), word.span.offset));
}

Parser::Id<ast::Member> Parser::literalMember() {
  const bool isMethod = following_.kind == LeftParen || following_.kind == LeftBrace;
  if (isMethod || atModifier() || check(Var) || startsOperator(current_.kind)) return bodyMember(true);
  const auto field = tree_.make<ast::Member>(current_.span.offset);
  tree_.link(field, &ast::Member::name, expectName("Expect field or method name."));
  expect(Colon, "Expect ':' after field name.");
  tree_.link(field, &ast::Member::value, expression());
  return field;
}

Parser::Id<ast::Member> Parser::bodyMember(bool inLiteral) {
  const Id<ast::Function> made = startFunction(true);
  while (atModifier()) addModifier(made, advance());
  const bool isVar = match(Var);
  const auto node = tree_.make<ast::Member>(current_.span.offset);
  const Token head = current_;
  const Id<ast::Name> declared =
      isVar ? expectName("Expect variable name.") : functionName("Expect method name.");
  tree_.link(node, &ast::Member::name, declared);
  nameFunction(made, declared);
  // In a literal, `private x: 1` is short for `private var x = 1;`.
  if (isVar || (inLiteral && head.kind == Identifier && check(Colon))) {
    variableMember(node, made, isVar);
  } else if (check(LeftBrace) && head.kind == Identifier) {
    if (!tree_[made].modifiers.has(Modifier::Get)) addModifier(made, {Identifier, "get", head.span});
    tree_.link(node, &ast::Member::method, functionBody(made));
  } else {
    expect(LeftParen, "Expect '(' after method name.");
    const Modifiers modifiers = tree_[made].modifiers;
    tree_[made].isInitializer = tree_[declared].symbol == ast::kInit && !modifiers.has(Modifier::Static) &&
                                !modifiers.has(Modifier::Get) && !modifiers.has(Modifier::Set);
    tree_.link(node, &ast::Member::method, finishFunction(made));
  }
  checkHead(made, head, true);
  return node;
}

void Parser::variableMember(Id<ast::Member> node, Id<ast::Function> initializer, bool isVar) {
  tree_.link(node, &ast::Member::initializer, initializer);
  tree_.link(initializer, &ast::Function::variable, node);
  tree_.link(initializer, &ast::Function::body, tree_.block(tree_[node].at));
  if (isVar) result(initializer);
  if (match(isVar ? Equal : Colon)) tree_.link(node, &ast::Member::value, expression());
  if (isVar) endStatement("Expect ';' after variable declaration.");
  tree_[initializer].end = previous_.span.offset;
}

/// Refuses a head that no model could use, such as a setter without a parameter.
void Parser::checkHead(Id<ast::Function> made, const Token& head, bool inBody) {
  const ast::Function& function = tree_[made];
  const bool gets = function.modifiers.has(Modifier::Get);
  const bool sets = function.modifiers.has(Modifier::Set);
  const std::optional<Operator> op = ast::operatorNamed(function.name->symbol);
  if (function.modifiers.has(Modifier::Right) && (!op || *op >= Operator::GetIndex))
    return report(head, "Only a binary operator can be 'right'.");
  if (!gets && !sets && !op) return;
  if ((gets && sets) || ((gets || sets) && (op || function.variable != nullptr)))
    return report(head, "Only a method with a name can be a getter or a setter, and it can't be both.");
  // In a body, `this` is a parameter that is not written.
  const std::size_t wanted = gets ? 1 : op == Operator::SetIndex ? 3 : 2;
  if (function.parameters.size() == wanted) return;
  const std::string what = gets   ? "A getter"
                           : sets ? "A setter"
                                  : fmt::format("The operator '{}'", signOf(*op));
  report(head, fmt::format("{} takes {}{}.", what, countOf(wanted - (inBody ? 1 : 0)),
                           op && inBody ? ", as 'this' is the other operand" : ""));
}

// Functions

Parser::Id<ast::Function> Parser::startFunction(bool inBody) {
  const Id<ast::Function> node = tree_.function(kNowhere);
  tree_[node].isMethod = inBody;
  return node;
}

void Parser::nameFunction(Id<ast::Function> node, Id<ast::Name> declared) {
  tree_[node].at = tree_[declared].at;
  tree_[node].lastMention = tree_.mentionBefore();
  tree_.link(node, &ast::Function::name, declared);
  if (tree_[node].isMethod) addParameter(node, tree_.name(ast::kThis, tree_[declared].at));
}

Parser::Id<ast::Function> Parser::finishFunction(Id<ast::Function> node) {
  if (!check(RightParen)) {
    std::size_t count = tree_[node].isMethod ? 1 : 0;
    do {
      parameter(node, count++);
    } while (match(Comma));
  }
  expect(RightParen, "Expect ')' after parameters.");
  result(node);
  return functionBody(node);
}

Parser::Id<ast::Function> Parser::functionBody(Id<ast::Function> node) {
  expect(LeftBrace, "Expect '{' before function body.");
  const bool wasInLoop = std::exchange(inLoop_, false);
  tree_.link(node, &ast::Function::body, block());
  inLoop_ = wasInLoop;
  tree_[node].end = previous_.span.offset;
  return node;
}

Parser::Id<ast::Name> Parser::annotationFor(Symbol declared) {
  if (!match(Colon)) return {};
  tree_.noteTyped(declared);
  return expectName("Expect type name after ':'.");
}

void Parser::result(Id<ast::Function> owner) {
  tree_.link(owner, &ast::Function::result, annotationFor(tree_[owner].name->symbol));
  tree_[owner].isAnnotated |= tree_[owner].result != nullptr;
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
