#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/syntax/token.hpp"

namespace paralox::lab {

/// The shape of an entry so far: its brackets, strings, comments and indentation. It needs no grammar, so it
/// can tell where an entry ends even if that is written in another language.
class Outline {
 public:
  /// Takes one more line. False if it has something that is no token.
  bool follow(std::string_view line);

  [[nodiscard]] TokenKind firstToken() const { return first_; }
  /// Whether it is inside a bracket, a string or a comment.
  [[nodiscard]] bool isOpen() const { return !openText_.empty() || !open_.empty(); }
  /// Whether it has ended, whatever line comes next.
  [[nodiscard]] bool hasEnded() const;
  /// Whether this line belongs to the same statement.
  [[nodiscard]] bool goesOnWith(std::string_view line) const;

 private:
  using enum TokenKind;

  struct Bracket {
    bool isBrace;
    bool isHead;  ///< It follows `if`, `while` or `for`.
    int semicolonsAllowed;
  };

  void add(TokenKind kind);

  std::vector<Bracket> open_;
  std::string openText_;  ///< What opened the string or comment that the last line ended in.
  TokenKind first_ = TokenKind::End;
  TokenKind last_ = TokenKind::End;
  std::uint32_t indentation_ = 0;  ///< Of the line of the first token.
  bool needsMore_ = false;         ///< No statement can end in the last token.
  bool hasIndentedBlock_ = false;  ///< A line has ended in a colon, as in Python.
  bool followsBlank_ = false;
};

}  // namespace paralox::lab
