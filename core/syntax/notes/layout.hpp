#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "paralox/core/syntax/token.hpp"

// A source as a person sees it: all its tokens, in lines, with indentation, and with each bracket's partner.
// The parser sees two tokens at a time and ignores lines, so it can't tell where a mistake began. This is
// made only for a source that has errors.
namespace paralox::notes {

inline constexpr std::size_t kNoPiece = ~std::size_t{0};

/// A token, or what the lexer refused.
struct Piece : Token {
  bool isRefused = false;
  bool startsLine = false;
  std::uint32_t indentation = 0;     ///< Of its line.
  std::size_t partner = kNoPiece;    ///< Of a bracket.
  std::size_t enclosing = kNoPiece;  ///< The innermost bracket that is open before it.

  [[nodiscard]] bool is(TokenKind wanted) const { return kind == wanted && !isRefused; }
  template <class... Kinds>
  [[nodiscard]] bool isAny(Kinds... wanted) const {
    return (is(wanted) || ...);
  }
  [[nodiscard]] bool opens() const;
  [[nodiscard]] bool closes() const;
  [[nodiscard]] bool startsValue() const;
  [[nodiscard]] bool endsValue() const;
  [[nodiscard]] std::uint32_t end() const { return span.offset + span.length; }
  [[nodiscard]] std::uint32_t lastLine() const;
  /// The empty place just after it.
  [[nodiscard]] Extent after() const { return {lastLine(), end(), 0}; }
};

class Layout {
 public:
  explicit Layout(std::string_view text);

  /// The last piece is `End`, and so is any index out of range, even one before the first.
  const Piece& operator[](std::size_t index) const { return pieces_[std::min(index, pieces_.size() - 1)]; }
  [[nodiscard]] std::size_t size() const { return pieces_.size(); }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t indexAt(std::uint32_t offset) const;
  [[nodiscard]] std::size_t firstOnLine(std::size_t index) const;
  /// The offset of the first line end at or after this one.
  [[nodiscard]] std::uint32_t lineEnd(std::uint32_t offset) const;
  /// How many more of this kind of bracket are opened than closed, in the whole source.
  [[nodiscard]] std::ptrdiff_t surplusOf(TokenKind bracket) const;
  /// Whether, by what precedes it, a statement could start with this piece.
  [[nodiscard]] bool startsStatement(std::size_t index) const;
  /// Whether this is the `(` after a `for`.
  [[nodiscard]] bool opensLoopHead(std::size_t index) const;

 private:
  void add(const Token& token, bool isRefused);
  void pairBrackets();

  std::string_view text_;
  std::vector<Piece> pieces_;
  std::array<std::ptrdiff_t, 3> surplus_{};
};

}  // namespace paralox::notes
