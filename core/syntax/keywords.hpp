#pragma once

#include <array>
#include <string_view>

#include "paralox/core/syntax/token.hpp"

// The one list of keywords. The lexer, the REPL's completion and the playground's colours all come from it.
// The playground reads this very text when it is built, so keep each entry in the form that the others have.
namespace paralox {

struct Keyword {
  std::string_view text;
  /// `Identifier` if it is not reserved: the parser then knows it by where it stands, and elsewhere it is an
  /// ordinary name. Each word that Paralox adds to Lox is of this kind, so that no Lox program breaks.
  TokenKind kind;
  bool isValue = false;  ///< It stands for a value, and is coloured as one.
};

// clang-format off
inline constexpr std::array kKeywords = {
    Keyword{"and", TokenKind::And},
    Keyword{"class", TokenKind::Class},
    Keyword{"else", TokenKind::Else},
    Keyword{"false", TokenKind::False, true},
    Keyword{"fun", TokenKind::Fun},
    Keyword{"for", TokenKind::For},
    Keyword{"if", TokenKind::If},
    Keyword{"nil", TokenKind::Nil, true},
    Keyword{"or", TokenKind::Or},
    Keyword{"print", TokenKind::Print},
    Keyword{"return", TokenKind::Return},
    Keyword{"super", TokenKind::Super, true},
    Keyword{"this", TokenKind::This, true},
    Keyword{"true", TokenKind::True, true},
    Keyword{"var", TokenKind::Var},
    Keyword{"while", TokenKind::While},
    Keyword{"break", TokenKind::Identifier},
    Keyword{"continue", TokenKind::Identifier},
    Keyword{"object", TokenKind::Identifier},
    Keyword{"in", TokenKind::Identifier},
    Keyword{"import", TokenKind::Identifier},
    Keyword{"nonlocal", TokenKind::Identifier},
};
// clang-format on

}  // namespace paralox
