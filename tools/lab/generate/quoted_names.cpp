#include "paralox/tools/lab/generate/quoted_names.hpp"

#include <algorithm>
#include <set>

#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/source.hpp"

namespace paralox::lab {

bool isName(std::string_view text) {
  // The lexer needs valid UTF-8, and no name goes beyond ASCII.
  if (std::any_of(text.begin(), text.end(), [](unsigned char c) { return c >= 0x80; })) return false;
  std::vector<Diagnostic> ignored;
  const Token token = Lexer(text, ignored).next();
  return token.kind == TokenKind::Identifier && token.text == text;
}

std::vector<std::string> namesQuotedIn(std::string_view script) {
  const std::string text = normalizeSource(script);
  std::vector<Diagnostic> ignored;
  Lexer lexer(text, ignored);
  std::set<std::string> names;
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (token.kind != TokenKind::String) continue;
    const std::string_view inside = token.text.substr(1, token.text.size() - 2);
    if (isName(inside)) names.emplace(inside);
  }
  return {names.begin(), names.end()};
}

}  // namespace paralox::lab
