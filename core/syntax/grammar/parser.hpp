#pragma once

#include <string>
#include <string_view>

#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/parse.hpp"
#include "paralox/core/syntax/tree_builder.hpp"

namespace paralox {

/// Recursive descent. After an error it resumes at the next statement or member.
///
/// What is marked `noinline` would add its locals to a frame that every level of nesting has.
class Parser {
 public:
  Parser(std::string_view text, SourceKind kind, Budget& budget, const FileName& file, Parsed& result);
  void parseScript();

 private:
  using enum TokenKind;
  template <class Type>
  using Id = ast::Id<Type>;
  using Expr = Id<ast::Expr>;
  using Stmt = Id<ast::Stmt>;

  /// Unwinds to the statement at which parsing resumes.
  struct Panic {};
  /// Unwinds all the way.
  struct GiveUp {};

  /// Where a statement or a member began.
  struct Start {
    Position offset;
    TokenKind kind;
    int openBraces;
  };

  /// Counts one level of nesting while it lives.
  class Nested {
   public:
    Nested(Parser& parser, int& depth);
    ~Nested() { --depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    int& depth_;
  };

  // parser.cpp
  [[nodiscard]] bool check(TokenKind kind) const { return current_.kind == kind; }
  [[gnu::noinline]] const Token& advance();
  bool match(TokenKind kind);
  const Token& expect(TokenKind kind, std::string_view message);
  void report(const Token& at, std::string_view message);
  [[noreturn]] void fail(std::string_view message);
  Token nextToken();
  Id<ast::Name> name(const Token& token) { return tree_.name(tree_.symbol(token.text), token.span.offset); }
  Id<ast::Name> expectName(std::string_view message) { return name(expect(Identifier, message)); }

  // recovery.cpp
  [[nodiscard]] Start here() const { return {current_.span.offset, current_.kind, openBraces_}; }
  [[nodiscard]] bool startsLine() const;
  /// Takes the semicolon, or reports that there is none.
  void endStatement(std::string_view message);
  [[nodiscard]] bool startsNextLine(std::uint32_t indentation) const;
  void skipBraces();
  /// Skips the rest of a statement or member that has an error.
  [[gnu::noinline]] void recover(const Start& start, bool isMember);

  // parse_statements.cpp
  template <class Type>
  [[gnu::noinline]] Stmt withValue(Position at, Expr value);
  void declarationsUntil(TokenKind end, Id<ast::Block> block);
  Stmt declaration();
  [[gnu::noinline]] Stmt importStatement();
  [[gnu::noinline]] Stmt nonlocalStatement();
  Id<ast::Body> emptyBody(Position at);
  [[gnu::noinline]] Stmt classDeclaration();
  void classMembers(Id<ast::Body> body);
  /// Whether a `var` or a `class` comes next, perhaps after modifiers.
  [[nodiscard]] bool startsDeclaration(TokenKind keyword) const {
    if (!check(TokenKind::Identifier)) return check(keyword);
    return (following_.kind == TokenKind::Identifier || following_.kind == keyword) && modifies(keyword);
  }
  [[nodiscard]] [[gnu::noinline]] bool modifies(TokenKind keyword) const;
  template <class Node>
  Id<Node> modifiersBefore(TokenKind keyword);
  [[gnu::noinline]] Id<ast::Var> varHead();
  [[gnu::noinline]] Stmt varDeclaration(Id<ast::Var> node);
  Stmt statement();
  Stmt controlledStatement();
  Stmt expressionStatement();
  [[gnu::noinline]] Stmt ifStatement();
  Id<ast::Loop> emptyLoop(TokenKind keyword, Id<ast::Block> start);
  [[gnu::noinline]] Stmt forIn(Id<ast::Block> start);
  [[gnu::noinline]] Stmt forStatement();
  [[gnu::noinline]] Stmt whileStatement();
  Stmt loopBody();
  Id<ast::Block> block();

  // parse_functions.cpp
  [[nodiscard]] [[gnu::noinline]] bool startsFunDeclaration() const;
  [[gnu::noinline]] Stmt funDeclaration();
  Id<ast::Name> functionName(std::string_view missing);
  [[nodiscard]] bool atModifier() const;
  void addModifier(Id<ast::Function> owner, const Token& word);
  Id<ast::Member> literalMember();
  Id<ast::Member> bodyMember(bool inLiteral);
  void variableMember(Id<ast::Member> node, Id<ast::Function> initializer, bool isVar);
  [[gnu::noinline]] void checkHead(Id<ast::Function> made, const Token& head, bool inBody);
  // A function is made before its head is read, as that may start with modifiers.
  Id<ast::Function> startFunction(bool inBody);
  void nameFunction(Id<ast::Function> node, Id<ast::Name> declared);
  /// From just after the `(`.
  Id<ast::Function> finishFunction(Id<ast::Function> node);
  Id<ast::Function> functionBody(Id<ast::Function> node);
  /// The type after a colon, if there is one.
  Id<ast::Name> annotationFor(Symbol declared);
  void result(Id<ast::Function> owner);
  Id<ast::Parameter> addParameter(Id<ast::Function> owner, Id<ast::Name> declared);
  [[gnu::noinline]] void parameter(Id<ast::Function> owner, std::size_t index);

  // parse_expressions.cpp
  void addEffects(Expr expression, ast::Effects more);
  Expr extend(Expr left, Id<ast::Step> step);
  Expr expression();
  [[gnu::noinline]] Expr conditional(Expr condition);
  [[gnu::noinline]] Expr assignment(Expr target, bool parenthesized);
  Expr binary(int weakest);
  [[gnu::noinline]] Expr combine(Expr left, TokenKind op, Position at, Expr right);
  Expr unary();
  [[gnu::noinline]] Expr prefixed();
  [[gnu::noinline]] Expr suffixed(Expr left);
  Id<ast::Step> member(std::string_view missingName);
  void arguments(Id<ast::Step> call);
  Expr primary();
  [[gnu::noinline]] Expr atom();
  [[gnu::noinline]] Expr superExpression();
  [[gnu::noinline]] Expr lambda();
  [[gnu::noinline]] Expr list();
  [[gnu::noinline]] Expr objectOrCall();

  Parsed& result_;
  ast::TreeBuilder tree_;
  std::string_view text_;
  SourceKind kind_;
  Lexer lexer_;
  Token previous_;
  Token current_;
  Token following_;
  int expressionDepth_ = 0;
  int statementDepth_ = 0;
  int openBraces_ = 0;
  bool inLoop_ = false;
};

inline constexpr int kMaxNesting = 1000;
inline constexpr std::size_t kMaxArguments = 255;

}  // namespace paralox
