// Cuts a source into tokens, one at a time, as the parser asks for them. A token only points into the text,
// so none is copied. A character that belongs to no token is reported and skipped, so that one run can show
// several mistakes.

#include "paralox/core/syntax/lexer.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <utility>

#include "paralox/core/syntax/keywords.hpp"

namespace paralox {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool startsName(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool continuesName(char c) { return startsName(c) || isDigit(c); }
bool continuesLine(char c) { return c != '\n'; }

}  // namespace

Lexer::Lexer(std::string_view text, std::vector<Diagnostic>& diagnostics)
    : text_(text), diagnostics_(diagnostics) {
  if (text.starts_with("#!")) skipWhile(continuesLine);
}

char Lexer::peek(std::size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

bool Lexer::match(char expected) {
  if (peek() != expected) return false;
  ++at_;
  return true;
}

void Lexer::skipWhile(bool (*belongs)(char)) {
  while (at_ < text_.size() && belongs(text_[at_])) ++at_;
}

void Lexer::skipBlanks() {
  for (;;) {
    if (match('\n')) {
      ++line_;
    } else if (peek() == '/' && peek(1) == '/') {
      skipWhile(continuesLine);
    } else if (peek() == '/' && peek(1) == '*') {
      skipComment();
    } else if (!match(' ') && !match('\t') && !match('\r')) {
      return;
    }
  }
}

void Lexer::skipComment() {
  const Extent opening{line_, at_, 2};
  const std::size_t close = text_.find("*/", at_ + 2);
  const std::size_t end = close != std::string_view::npos ? close + 2 : text_.size();
  for (; at_ < end; ++at_) {
    if (text_[at_] == '\n') ++line_;
  }
  if (close != std::string_view::npos) return;
  openText_ = "/*";
  diagnostics_.push_back({opening.in({}), "", "Unterminated comment."});
}

Token Lexer::token(TokenKind kind) const {
  return {kind, text_.substr(start_, at_ - start_), {line_, start_, at_ - start_}};
}

Token Lexer::next() {
  for (;;) {
    skipBlanks();
    start_ = at_;
    if (at_ == text_.size() || diagnostics_.size() >= kMaxDiagnostics) return token(End);
    const char first = text_[at_++];
    if (isDigit(first)) return number();
    if (startsName(first)) return name();
    if (first == '#' && startsName(peek())) {
      skipWhile(continuesName);
      return token(Word);
    }
    switch (first) {
      case '(': return token(LeftParen);
      case ')': return token(RightParen);
      case '{': return token(LeftBrace);
      case '}': return token(RightBrace);
      case '[': return token(LeftBracket);
      case ']': return token(RightBracket);
      case ',': return token(Comma);
      case '.': return token(Dot);
      case ':': return token(Colon);
      case ';': return token(Semicolon);
      case '?': return token(Question);
      case '-': return token(match('=') ? MinusEqual : Minus);
      case '+': return token(match('=') ? PlusEqual : Plus);
      case '/': return token(match('=') ? SlashEqual : Slash);
      case '*': return token(match('=') ? StarEqual : Star);
      case '%': return token(match('=') ? PercentEqual : Percent);
      case '!': return token(match('=') ? BangEqual : Bang);
      case '=': return token(match('=') ? EqualEqual : Equal);
      case '<': return token(match('=') ? LessEqual : Less);
      case '>': return token(match('=') ? GreaterEqual : Greater);
      case '"': return string();
      default:
        if ((first == '\'' || first == '`') && foreignString(first)) return token(String);
        reportStray();
        // It starts a comment in other languages, and the words of that would give more errors.
        if (first == '#') skipWhile(continuesLine);
    }
  }
}

Token Lexer::number() {
  skipWhile(isDigit);
  if (peek() == '.' && isDigit(peek(1))) {
    ++at_;
    skipWhile(isDigit);
  }
  return token(Number);
}

Token Lexer::name() {
  skipWhile(continuesName);
  Token result = token(Identifier);
  for (const Keyword& keyword : kKeywords) {
    if (keyword.text == result.text) result.kind = keyword.kind;
  }
  return result;
}

Token Lexer::string() {
  const std::uint32_t firstLine = line_;
  for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
    if (text_[at_] == '\n') ++line_;
  }
  if (!match('"')) {
    openText_ = "\"";
    diagnostics_.push_back({Extent{line_, start_, 1}.in({}), "", "Unterminated string."});
    start_ = at_;
    return token(End);
  }
  Token result = token(String);
  result.span.line = firstLine;
  return result;
}

/// Takes text in the quotes of another language as one string, with one error.
bool Lexer::foreignString(char quote) {
  const std::size_t close = text_.find_first_of(std::string{quote, '\n'}, at_);
  if (close == std::string_view::npos || text_[close] != quote) return false;
  at_ = static_cast<std::uint32_t>(close + 1);
  diagnostics_.push_back({token(End).span.in({}), "", "Unexpected character."});
  return true;
}

void Lexer::reportStray() {
  utf8proc_int32_t point = 0;
  const std::string_view rest = text_.substr(start_);
  at_ = start_ +
        static_cast<std::uint32_t>(utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()),
                                                    static_cast<utf8proc_ssize_t>(rest.size()), &point));
  std::string message = "Unexpected character.";
  const utf8proc_category_t category = utf8proc_category(point);
  const bool isLowQuote = point == U'„' || point == U'‚';
  if (category == UTF8PROC_CATEGORY_PI || category == UTF8PROC_CATEGORY_PF || isLowQuote) {
    message = "Unexpected curly quote. A string needs straight quotes (\").";
  } else if (point >= 0x80) {
    message =
        fmt::format("Unexpected character U+{:04X}. Only strings and comments may go beyond ASCII.", point);
  }
  diagnostics_.push_back({token(End).span.in({}), "", std::move(message)});
}

}  // namespace paralox
