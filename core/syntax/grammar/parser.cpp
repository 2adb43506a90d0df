// The parser's footing: taking tokens, and reporting an error. The grammar is in the parse_*.cpp files. It
// knows no model and no rule, which is why a program parses the same way under every variant.

#include "paralox/core/syntax/grammar/parser.hpp"

#include <algorithm>

#include "paralox/core/syntax/notes/notes.hpp"
#include "paralox/core/syntax/source.hpp"

namespace paralox {

Parsed parse(std::string_view text, SourceKind kind, Budget& budget, const FileName& file) {
  Parsed result;
  if (auto problem = checkEncoding(text)) {
    result.diagnostics.push_back(std::move(*problem));
    text = {};
  }
  Parser(text, kind, budget, file, result).parseScript();
  notes::explain(text, result.diagnostics);
  for (Diagnostic& diagnostic : result.diagnostics) diagnostic.span.file = diagnostic.cure.file = file;
  return result;
}

Parsed parse(std::string_view text, SourceKind kind) {
  Budget unlimited;
  return parse(text, kind, unlimited);
}

Parser::Parser(std::string_view text, SourceKind kind, Budget& budget, const FileName& file, Parsed& result)
    : result_(result),
      tree_(result.tree, text, budget, file),
      text_(text),
      kind_(kind),
      lexer_(text, result.diagnostics),
      previous_{.text = {}, .span = {.offset = kNowhere}},
      current_(nextToken()),
      following_(nextToken()) {}

void Parser::parseScript() {
  const Position start = current_.span.offset;
  const Id<ast::Function> script = tree_.function(start);
  const Id<ast::Block> body = tree_.block(start);
  tree_.link(script, &ast::Function::name, tree_.name(ast::kNoName, start));
  tree_.link(script, &ast::Function::body, body);
  try {
    declarationsUntil(End, body);
  } catch (const GiveUp&) {
    result_.unfinished = false;
  }
  tree_[script].end = previous_.span.offset;
  if (lexer_.endedInText() && result_.diagnostics.size() == 1) result_.unfinished = true;
  // The lexer runs ahead of the parser.
  sortBySource(result_.diagnostics);
}

Parser::Nested::Nested(Parser& parser, int& depth) : depth_(depth) {
  if (depth_ > kMaxNesting) {
    parser.report(parser.current_, "Can't nest more than 1000 levels deep.");
    throw GiveUp{};
  }
  ++depth_;
}

Token Parser::nextToken() {
  const Token token = lexer_.next();
  tree_.addToken(token.span);
  return token;
}

const Token& Parser::advance() {
  if (check(LeftBrace)) ++openBraces_;
  if (check(RightBrace) && openBraces_ > 0) --openBraces_;
  previous_ = current_;
  current_ = following_;
  following_ = nextToken();
  return previous_;
}

bool Parser::match(TokenKind kind) {
  if (!check(kind)) return false;
  advance();
  return true;
}

const Token& Parser::expect(TokenKind kind, std::string_view message) {
  if (!check(kind)) fail(message);
  return advance();
}

void Parser::report(const Token& at, std::string_view message) {
  std::vector<Diagnostic>& diagnostics = result_.diagnostics;
  if (diagnostics.size() >= kMaxDiagnostics) throw GiveUp{};
  if (at.kind == End) {
    // Every open bracket would otherwise complain of the same end.
    if (lexer_.endedInText() || (!diagnostics.empty() && diagnostics.back().where == " at end")) return;
    result_.unfinished = diagnostics.empty();
  }
  diagnostics.push_back({at.span.in({}), at.kind == End ? " at end" : " at '" + std::string(at.text) + "'",
                         std::string(message)});
}

void Parser::fail(std::string_view message) {
  report(current_, message);
  throw Panic{};
}

}  // namespace paralox
