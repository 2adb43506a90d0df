#pragma once

#include <string_view>
#include <vector>

#include "paralox/core/syntax/token.hpp"

namespace paralox {

/// Cuts valid UTF-8 into tokens. What is no token is reported and skipped.
class Lexer {
 public:
  Lexer(std::string_view text, std::vector<Diagnostic>& diagnostics);

  Token next();
  /// Whether the source ran out inside a string or a comment.
  [[nodiscard]] bool endedInText() const { return !openText_.empty(); }
  /// What opened that string or comment, or else nothing.
  [[nodiscard]] std::string_view openText() const { return openText_; }
  /// A lexer that goes on from here, for looking ahead. It reports to a list of its own.
  [[nodiscard]] Lexer fork(std::vector<Diagnostic>& diagnostics) const {
    Lexer ahead(text_, diagnostics);
    ahead.at_ = at_;
    ahead.line_ = line_;
    return ahead;
  }

 private:
  using enum TokenKind;

  [[nodiscard]] char peek(std::size_t ahead = 0) const;
  bool match(char expected);
  void skipWhile(bool (*belongs)(char));
  void skipBlanks();
  void skipComment();
  [[nodiscard]] Token token(TokenKind kind) const;
  Token number();
  Token name();
  Token string();
  bool foreignString(char quote);
  void reportStray();

  std::string_view text_;
  std::vector<Diagnostic>& diagnostics_;
  std::uint32_t start_ = 0;
  std::uint32_t at_ = 0;
  std::uint32_t line_ = 1;
  std::string_view openText_;
};

/// Past this many compile errors, the rest would only bury the first.
inline constexpr std::size_t kMaxDiagnostics = 100;

}  // namespace paralox
