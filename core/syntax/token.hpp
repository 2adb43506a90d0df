#pragma once

#include <cstdint>
#include <string_view>

#include "paralox/core/syntax/diagnostic.hpp"

namespace paralox {

// clang-format off
enum class TokenKind : std::uint8_t {
  LeftParen, RightParen, LeftBrace, RightBrace, LeftBracket, RightBracket,
  Comma, Dot, Colon, Semicolon, Question, Minus, Plus, Slash, Star, Percent,
  MinusEqual, PlusEqual, SlashEqual, StarEqual, PercentEqual,
  Bang, BangEqual, Equal, EqualEqual, Greater, GreaterEqual, Less, LessEqual,
  Identifier, String, Number, Word,
  And, Class, Else, False, Fun, For, If, Nil, Or, Print, Return, Super, This, True, Var, While,
  End,
};
// clang-format on

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;
  Extent span;
};

}  // namespace paralox
