#include "paralox/tools/lab/repl/outline.hpp"

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

template <class... Kinds>
bool isAny(TokenKind kind, Kinds... wanted) {
  return ((kind == wanted) || ...);
}

bool isOperator(TokenKind kind) {
  using enum TokenKind;
  return (kind >= Comma && kind <= LessEqual && kind != Semicolon) || isAny(kind, And, Or);
}

/// `End` if there is none.
TokenKind firstTokenOf(const std::string& line) {
  if (checkEncoding(line)) return TokenKind::End;
  std::vector<Diagnostic> mistakes;
  return Lexer(line, mistakes).next().kind;
}

}  // namespace

bool Outline::follow(std::string_view line) {
  const std::string normal = normalizeSource(line);
  const std::string text = openText_ + " " + normal + "\n";
  if (checkEncoding(text)) return false;
  if (first_ == End) indentation_ = indentationAt(normal, 0);
  followsBlank_ = trimmed(normal).empty();
  std::vector<Diagnostic> mistakes;
  Lexer lexer(text, mistakes);
  for (TokenKind kind = lexer.next().kind; kind != End; kind = lexer.next().kind) add(kind);
  openText_ = lexer.openText();
  hasIndentedBlock_ = hasIndentedBlock_ || (last_ == Colon && open_.empty());
  const bool isClean = mistakes.size() == (openText_.empty() ? 0U : 1U);
  // Otherwise the line may be prose, such as a comment that starts with `#`.
  if (!isClean && isOperator(last_)) needsMore_ = false;
  return isClean;
}

void Outline::add(TokenKind kind) {
  // `i++` is whole.
  needsMore_ = kind == Else || (isOperator(kind) && kind != last_);
  // A `(` or `[` that was never closed is given up where its statement ends.
  const auto isGivenUp = [&](Bracket& innermost) {
    return !innermost.isBrace &&
           (kind == RightBrace || (kind == Semicolon && innermost.semicolonsAllowed-- == 0));
  };
  while (!open_.empty() && isGivenUp(open_.back())) open_.pop_back();
  if (isAny(kind, LeftParen, LeftBracket, LeftBrace)) {
    open_.push_back({kind == LeftBrace, isAny(last_, If, While, For), last_ == For ? 2 : 0});
  } else if (!open_.empty() &&
             (open_.back().isBrace ? kind == RightBrace : isAny(kind, RightParen, RightBracket))) {
    needsMore_ = open_.back().isHead;
    open_.pop_back();
  }
  if (first_ == End) first_ = kind;
  last_ = kind;
}

bool Outline::hasEnded() const {
  return !isOpen() && !hasIndentedBlock_ && isAny(last_, Semicolon, RightBrace);
}

bool Outline::goesOnWith(std::string_view line) const {
  const std::string text = normalizeSource(line);
  const std::string_view code = trimmed(text);
  if (!openText_.empty() || code.empty() || code.starts_with("//") || indentationAt(text, 0) > indentation_)
    return true;
  const TokenKind next = firstTokenOf(text);
  if (!open_.empty()) {
    // Where no statement can stand, one shows that a bracket was never closed.
    return !isAny(next, Class, Var, Print, Return, If, While, For) ||
           ranges::any_of(open_, [](const Bracket& each) { return each.isBrace || each.isHead; });
  }
  // A blank line stands in for the semicolon of a body.
  const bool awaitsBody = isAny(first_, If, Else, While, For) && !hasIndentedBlock_ && !followsBlank_;
  return needsMore_ || awaitsBody || isAny(next, LeftBrace, Else, Dot);
}

}  // namespace paralox::lab
