// Notes on the resolver's errors, which are about what a name means.

#include <fmt/format.h>

#include <optional>

#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/notes/notes.hpp"

namespace paralox::notes {
namespace {

/// The line of the first declaration of a name that is below its use, and in a block around that use.
std::optional<std::uint32_t> laterDeclarationOf(std::string_view text, const Span& use) {
  using enum TokenKind;
  const std::string_view rest = text.substr(use.offset);
  std::vector<Diagnostic> strays;
  Lexer lexer(rest, strays);
  std::size_t depth = 0;  // Of the brackets that were opened after the use.
  bool declares = false;
  for (Token token = lexer.next(); token.kind != End; token = lexer.next()) {
    if (declares && rest.substr(token.span.offset, token.span.length) == rest.substr(0, use.length))
      return use.line + token.span.line - 1;
    if (token.kind == LeftBrace || token.kind == LeftParen) ++depth;
    if ((token.kind == RightBrace || token.kind == RightParen) && depth > 0) --depth;
    declares = depth == 0 && (token.kind == Var || token.kind == Fun || token.kind == Class);
  }
  return std::nullopt;
}

}  // namespace

void explainNames(std::string_view text, std::vector<Diagnostic>& errors) {
  for (Diagnostic& error : errors) {
    if (error.message.ends_with("with no superclass.")) {
      error.note =
          "'super' looks in a parent. Name one, as in 'class B < A' or 'object(parent)', or leave this out.";
      error.standsAlone = true;
    }
    const bool isInText = !error.span.file.isImported() && error.span.offset < text.size();
    if (!error.message.starts_with("Undefined variable") || !isInText || text.size() > kMaxExplainedBytes)
      continue;
    if (const auto line = laterDeclarationOf(text, error.span)) {
      error.note = fmt::format(
          "Its declaration is on line {}, and in this variant can be used only below that. Move it above "
          "line {}.",
          *line, error.span.line);
    }
  }
}

}  // namespace paralox::notes
