#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "paralox/core/support/buffer.hpp"
#include "paralox/core/syntax/diagnostic.hpp"

namespace paralox {

/// Where a token starts: its offset in the text that `normalizeSource` returns.
using Position = std::uint32_t;
inline constexpr Position kNowhere = ~Position{0};

/// A name, by its number. Equal names of one source have the same.
using Symbol = std::uint32_t;

/// What outlasts a source text: where its lines and tokens are, and how its names are spelt. With it, a node
/// of the tree or an instruction needs only four bytes to say where it came from, and four for a name.
class SourceMap {
 public:
  /// A stretch of a text that was joined from several files, and where it starts in its own.
  struct Piece {
    Position start;
    Span origin;
  };

  explicit SourceMap(FileName file = {}) : file_(std::move(file)) {}

  [[nodiscard]] const FileName& file() const { return file_; }
  /// Of the token that starts there. For `kNowhere` its line is 0.
  [[nodiscard]] Span spanAt(Position at) const {
    if (at == kNowhere) return {};
    if (pieces_.empty()) return {lineInWhole(at), at, lengthAt(at), file_};
    const auto isAfter = [](Position position, const Piece& piece) { return position < piece.start; };
    const auto& [start, origin] = std::upper_bound(pieces_.begin(), pieces_.end(), at, isAfter)[-1];
    return {origin.line + lineInWhole(at) - lineInWhole(start), origin.offset + at - start, lengthAt(at),
            origin.file};
  }
  [[nodiscard]] std::uint32_t lineAt(Position at) const { return spanAt(at).line; }
  [[nodiscard]] std::uint32_t lengthAt(Position at) const {
    for (std::uint32_t from = at; from / kBits < tokenEnds_.size(); from += kBits - from % kBits) {
      if (const std::uint64_t ends = tokenEnds_[from / kBits] >> from % kBits; ends != 0)
        return from + static_cast<std::uint32_t>(std::countr_zero(ends)) + 1 - at;
    }
    return 0;
  }
  /// It stays valid until a symbol is added.
  [[nodiscard]] std::string_view spelling(Symbol name) const {
    return {letters_.data() + nameStarts_[name], nameStarts_[name + 1] - nameStarts_[name]};
  }
  [[nodiscard]] std::uint32_t symbolCount() const { return nameStarts_.size() - 1; }
  [[nodiscard]] std::uint64_t bytes() const {
    return std::uint64_t{4} * (lineEnds_.size() + nameStarts_.size()) + std::uint64_t{8} * tokenEnds_.size() +
           letters_.size();
  }

  /// They are in order, and the first starts at 0.
  void setPieces(std::vector<Piece> pieces) { pieces_ = std::move(pieces); }

  // For the parser. Lines and tokens come in order.
  void addLineEnd(Position at) { lineEnds_.push_back(at); }
  void addToken(const Extent& span) {
    if (span.length == 0) return;
    const std::uint32_t last = span.offset + span.length - 1;
    if (last / kBits >= tokenEnds_.size()) tokenEnds_.resize(last / kBits + 1);
    tokenEnds_[last / kBits] |= std::uint64_t{1} << last % kBits;
  }
  void addSymbol(std::string_view name) {
    letters_.append(name.data(), name.size());
    nameStarts_.push_back(letters_.size());
  }

 private:
  static constexpr std::uint32_t kBits = 64;

  [[nodiscard]] std::uint32_t lineInWhole(Position at) const {
    return static_cast<std::uint32_t>(std::lower_bound(lineEnds_.begin(), lineEnds_.end(), at) -
                                      lineEnds_.begin()) +
           1;
  }

  FileName file_;
  std::vector<Piece> pieces_;  ///< Empty if the text is one file.
  Buffer<Position> lineEnds_;
  Buffer<std::uint64_t> tokenEnds_;  ///< A bit for each byte of the text, set for the last of a token.
  Buffer<char> letters_;
  Buffer<std::uint32_t> nameStarts_ = {0};
};

}  // namespace paralox
