// Finds the brace that has no partner. Counting tells only that there is one, as each inner `{` takes the
// next `}`. Indentation tells which: it is the first whose block ends, to the eye, without its `}`.

#include <fmt/format.h>

#include "paralox/core/syntax/notes/finding.hpp"

namespace paralox::notes {
namespace {

using enum TokenKind;

struct OpenBrace {
  std::size_t index;
  std::uint32_t indentation;  ///< Of the first line of its head.
  bool hasOwnLine;            ///< Its body starts on the next line.
};

OpenBrace opening(const Layout& layout, std::size_t index) {
  const Piece& before = layout[index - 1];
  const bool followsParens = before.is(RightParen) && before.partner != kNoPiece && !layout[index].startsLine;
  return {index, layout[followsParens ? before.partner : index].indentation, layout[index + 1].startsLine};
}

/// Whether the brace that counting gives it is also the one that the eye would.
bool looksClosed(const Layout& layout, const OpenBrace& brace) {
  const std::size_t partner = layout[brace.index].partner;
  if (partner == kNoPiece) return false;
  const Piece& closer = layout[partner];
  return closer.startsLine ? closer.indentation == brace.indentation
                           : closer.indentation >= brace.indentation;
}

/// The block's `}` belongs before the piece `next`.
Derailment unclosed(const Layout& layout, const OpenBrace& brace, std::size_t next) {
  const Piece& opener = layout[brace.index];
  const Piece& last = layout[next - 1];
  const std::uint32_t line = opener.span.line;
  if (last.lastLine() == line && !brace.hasOwnLine) {
    // The parser gets over a literal that is left open, but not over a block.
    const bool isLiteral = layout[brace.index - 1].text == "object" && last.is(Semicolon);
    return {opener.end(),
            {fmt::format("A '{{' on line {} has no '}}'.", line), last.after(),
             isLiteral ? last.end() : kRestOfSource}};
  }
  return {last.span.offset,
          {fmt::format("The '{{' on line {} has no '}}'. Add one after line {}.", line, last.lastLine()),
           last.after(), kRestOfSource}};
}

/// For a `}` that has no `{`.
Derailment unopened(const Layout& layout, std::size_t index) {
  const Piece& closer = layout[index];
  const std::uint32_t line = closer.span.line;
  if (!closer.startsLine) {
    return {layout[layout.firstOnLine(index)].span.offset,
            {fmt::format("A '}}' on line {} has no '{{'.", line), closer.span, kRestOfSource}};
  }
  std::size_t head = index - 1;
  while (head != kNoPiece && layout[head].indentation > closer.indentation) --head;
  if (head == kNoPiece || layout[head].isAny(Semicolon, LeftBrace, RightBrace))
    return {closer.span.offset,
            {fmt::format("The '}}' on line {} has no '{{'.", line), closer.span, kRestOfSource}};
  return {layout[head].end(),
          {fmt::format("The '}}' on line {} has no '{{'. Add one at the end of line {}.", line,
                       layout[head].lastLine()),
           layout[head].after(), kRestOfSource}};
}

bool endsWithoutBrace(const Layout& layout, const OpenBrace& brace, const Piece& next) {
  if (!next.startsLine || looksClosed(layout, brace)) return false;
  if (next.is(RightBrace)) return next.indentation < brace.indentation;
  // In `} else`, the blank after the missing brace stays.
  if (next.is(Else)) return next.indentation <= brace.indentation + 1;
  // A block that is not indented says nothing about where it ends.
  const bool isIndented = !brace.hasOwnLine || layout[brace.index + 1].indentation > brace.indentation;
  return isIndented && next.indentation <= brace.indentation;
}

bool closesOtherBlock(const Layout& layout, const OpenBrace& brace, const Piece& closer) {
  if (closer.span.line == layout[brace.index].span.line) return false;
  return brace.hasOwnLine && closer.indentation > brace.indentation;
}

}  // namespace

std::optional<Derailment> loneBrace(const Layout& layout) {
  const std::ptrdiff_t surplus = layout.surplusOf(LeftBrace);
  if (surplus == 0) return std::nullopt;
  std::vector<OpenBrace> open;
  for (std::size_t index = 0; index + 1 < layout.size(); ++index) {
    const Piece& piece = layout[index];
    if (surplus > 0 && !open.empty() && endsWithoutBrace(layout, open.back(), piece))
      return unclosed(layout, open.back(), index);
    if (piece.is(LeftBrace)) open.push_back(opening(layout, index));
    if (!piece.is(RightBrace)) continue;
    if (open.empty() || (surplus < 0 && closesOtherBlock(layout, open.back(), piece)))
      return unopened(layout, index);
    open.pop_back();
  }
  const OpenBrace& brace = open.back();
  Derailment found = unclosed(layout, brace, layout.size() - 1);
  if (brace.hasOwnLine && layout[brace.index + 1].indentation <= brace.indentation) {
    found.from = layout[brace.index].end();
    found.finding.note =
        fmt::format("A '}}' is missing somewhere after line {}.", layout[brace.index].span.line);
  }
  return found;
}

}  // namespace paralox::notes
