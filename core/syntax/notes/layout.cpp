#include "paralox/core/syntax/notes/layout.hpp"

#include <algorithm>

#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/source.hpp"

namespace paralox::notes {
namespace {

using enum TokenKind;

/// The same for an opening bracket and its closing one.
std::size_t familyOf(TokenKind bracket) {
  if (bracket == LeftParen || bracket == RightParen) return 0;
  return bracket == LeftBracket || bracket == RightBracket ? 1 : 2;
}

}  // namespace

bool Piece::opens() const { return isAny(LeftParen, LeftBracket, LeftBrace); }
bool Piece::closes() const { return isAny(RightParen, RightBracket, RightBrace); }
bool Piece::startsValue() const {
  return isAny(Identifier, Number, String, Word, True, False, Nil, This, Super);
}
bool Piece::endsValue() const { return startsValue() || isAny(RightParen, RightBracket); }

std::uint32_t Piece::lastLine() const {
  return span.line + static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
}

Layout::Layout(std::string_view text) : text_(text) {
  std::vector<Diagnostic> refusals;
  Lexer lexer(text, refusals);
  do {
    const Token token = lexer.next();
    bool isRefused = false;
    for (const Diagnostic& refusal : refusals) {
      const Span& at = refusal.span;
      isRefused = at.offset == token.span.offset;
      if (isRefused) continue;
      // The book reports a string that never ends on the last line, and not on its own.
      const std::string_view rest = text.substr(at.offset);
      const auto below =
          static_cast<std::uint32_t>(rest.starts_with('"') ? std::count(rest.begin(), rest.end(), '\n') : 0);
      add({Nil, rest.substr(0, at.length), {at.line - below, at.offset, at.length}}, true);
    }
    refusals.clear();
    add(token, isRefused);
  } while (pieces_.back().kind != End);
  pairBrackets();
}

void Layout::add(const Token& token, bool isRefused) {
  Piece piece{token, isRefused};
  piece.startsLine = pieces_.empty() || token.kind == End || token.span.line > pieces_.back().lastLine();
  piece.indentation = piece.startsLine ? indentationAt(text_, token.span.offset) : pieces_.back().indentation;
  if (piece.opens() || piece.closes()) surplus_.at(familyOf(piece.kind)) += piece.opens() ? 1 : -1;
  pieces_.push_back(piece);
}

// A `(` or `[` is given up as unclosed where its statement ends, so that it does not take the partner of a
// later one.
void Layout::pairBrackets() {
  struct Open {
    std::size_t index;
    int semicolonsAllowed;
  };
  std::vector<Open> open;
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    Piece& piece = pieces_[index];
    if (!open.empty()) piece.enclosing = open.back().index;
    const auto isGivenUp = [&](Open& innermost) {
      const TokenKind kind = pieces_[innermost.index].kind;
      if (kind == LeftBrace) return false;
      if (piece.is(Semicolon)) return innermost.semicolonsAllowed-- == 0;
      return piece.closes() && familyOf(kind) != familyOf(piece.kind) && surplusOf(kind) > 0;
    };
    while (!open.empty() && isGivenUp(open.back())) open.pop_back();
    if (piece.opens()) {
      open.push_back({index, opensLoopHead(index) ? 2 : 0});
    } else if (piece.closes() && !open.empty() &&
               familyOf(pieces_[open.back().index].kind) == familyOf(piece.kind)) {
      piece.partner = open.back().index;
      pieces_[piece.partner].partner = index;
      open.pop_back();
    }
  }
}

std::size_t Layout::indexAt(std::uint32_t offset) const {
  const auto isBefore = [&](const Piece& piece) { return piece.span.offset < offset; };
  return static_cast<std::size_t>(std::partition_point(pieces_.begin(), pieces_.end() - 1, isBefore) -
                                  pieces_.begin());
}

std::size_t Layout::firstOnLine(std::size_t index) const {
  while (!(*this)[index].startsLine) --index;
  return index;
}

std::uint32_t Layout::lineEnd(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(std::min(text_.find('\n', offset), text_.size()));
}

std::ptrdiff_t Layout::surplusOf(TokenKind bracket) const { return surplus_.at(familyOf(bracket)); }

bool Layout::startsStatement(std::size_t index) const {
  return (*this)[index].startsLine ||
         (*this)[index - 1].isAny(Semicolon, LeftBrace, RightBrace, RightParen, Else);
}

bool Layout::opensLoopHead(std::size_t index) const {
  return (*this)[index].is(LeftParen) && (*this)[index - 1].is(For);
}

}  // namespace paralox::notes
