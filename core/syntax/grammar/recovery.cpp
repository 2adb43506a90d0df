// Finds the place at which parsing can go on after an error. The book skips to the next `;` or keyword, and
// so often lands inside the broken statement, whose rest gives more errors. This also heeds braces and
// indentation. No token is read twice, so the time stays linear.

#include "paralox/core/syntax/grammar/parser.hpp"
#include "paralox/core/syntax/source.hpp"

namespace paralox {

bool Parser::startsLine() const {
  if (previous_.span.offset == kNowhere) return true;
  const std::uint32_t gap = previous_.span.offset + previous_.span.length;
  return text_.substr(gap, current_.span.offset - gap).find('\n') != std::string_view::npos;
}

void Parser::endStatement(std::string_view message) {
  if (match(Semicolon)) return;
  const bool goesOn = check(RightParen) || check(RightBracket) || check(Comma) || check(Colon);
  if (goesOn || !(startsLine() || check(RightBrace))) fail(message);
  // Only the semicolon is missing, so there is nothing to skip.
  report(current_, message);
}

/// Whether a line starts here that does not carry on a statement with this indentation.
bool Parser::startsNextLine(std::uint32_t indentation) const {
  const bool goesOn =
      check(Else) || check(LeftBrace) || check(RightBrace) || check(RightParen) || check(RightBracket);
  if (goesOn || !startsLine()) return false;
  // After a colon come the lines of a block in the style of Python.
  return previous_.kind == Colon || indentationAt(text_, current_.span.offset) <= indentation;
}

void Parser::skipBraces() {
  const int outside = openBraces_;
  do {
    advance();
  } while (openBraces_ > outside && !check(End));
}

void Parser::recover(const Start& start, bool isMember) {
  if (check(End)) return;
  const std::uint32_t indentation = indentationAt(text_, start.offset);
  const bool hasBlock = isMember || start.kind == If || start.kind == While || start.kind == For ||
                        start.kind == Fun || text_.substr(start.offset).starts_with("function ");
  bool hasMembers = start.kind == Class;
  const Position error = current_.span.offset;
  if (error == start.offset && !check(LeftBrace)) advance();
  while (!check(End)) {
    const bool hasEnded = previous_.kind == Semicolon && current_.span.offset != error && !check(Else);
    if (openBraces_ <= start.openBraces) {
      if (hasEnded || (check(RightBrace) && openBraces_ > 0) || startsNextLine(indentation)) return;
      if (check(Class)) hasMembers = true;
    } else if (hasEnded && startsNextLine(indentation)) {
      // An object literal was never closed.
      openBraces_ = start.openBraces;
      return;
    }
    if (!check(LeftBrace)) {
      advance();
    } else if (hasMembers || (hasBlock && (previous_.kind == RightParen || previous_.kind == Else))) {
      // A body is parsed although its head is broken, as it may have mistakes of its own.
      const Nested nested(*this, statementDepth_);
      const Position at = advance().span.offset;
      hasMembers ? classMembers(emptyBody(at)) : declarationsUntil(RightBrace, tree_.block(at));
      if (!match(RightBrace) || (openBraces_ <= start.openBraces && !check(Else))) return;
    } else {
      skipBraces();
    }
  }
}

}  // namespace paralox
