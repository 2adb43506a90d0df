// Finds where a quote, a round or square bracket, a semicolon or a comma is missing.

#include <fmt/format.h>

#include <algorithm>

#include "paralox/core/syntax/notes/finding.hpp"

namespace paralox::notes {
namespace {

using enum TokenKind;

bool isLongString(const Piece& piece) { return piece.is(String) && piece.lastLine() > piece.span.line; }

/// A string may span lines. But if text follows its closing quote, that quote was meant to open another.
bool isRunaway(const Layout& layout, std::size_t index) {
  const Piece& piece = layout[index];
  if (piece.isRefused) return piece.text == "\"";
  const Piece& next = layout[index + 1];
  if (!isLongString(piece) || next.startsLine || next.text == "\"\"") return false;
  return next.isRefused || next.is(Bang) || (next.kind >= Identifier && !next.isAny(And, Or));
}

/// Whether a comment is an operand and the rest of a statement. In prose, a word or a remark in parentheses
/// follows the first word.
bool readsAsDivisor(std::string_view comment) {
  const std::size_t end = comment.find_first_of(" ,;()[]");
  const std::size_t next = comment.find_first_not_of(' ', end);
  if (next == std::string_view::npos) return false;
  const std::string_view signs = next == end ? ",;()[]" : "+-*/%<>=!)";
  const char last = comment[comment.find_last_not_of(' ')];
  return signs.find(comment[next]) != std::string_view::npos &&
         std::string_view(";)]{").find(last) != std::string_view::npos;
}

/// In `a // 2;` the comment takes the end of the statement.
std::optional<Finding> floorDivisionAfter(const Layout& layout, const Piece& last) {
  std::string_view rest = layout.text().substr(last.end(), layout.lineEnd(last.end()) - last.end());
  const std::size_t slashes = rest.find_first_not_of(' ');
  if (slashes == std::string_view::npos || !rest.substr(slashes).starts_with("//")) return std::nullopt;
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("/ ")));
  if (!last.endsValue() || !readsAsDivisor(rest)) return std::nullopt;
  return Finding{"'//' starts a comment. To divide and round down, write 'floor(a / b)'.",
                 {last.lastLine(), last.end() + static_cast<std::uint32_t>(slashes), 2},
                 layout[layout.indexAt(last.end())].span.offset + 1};
}

char partnerOf(const Piece& bracket) {
  constexpr std::string_view kPairs = "()[]";
  return kPairs[kPairs.find(bracket.text) ^ 1U];
}

bool isLone(const Layout& layout, const Piece& piece) {
  if (piece.partner != kNoPiece) return false;
  if (piece.isAny(LeftParen, LeftBracket)) return layout.surplusOf(piece.kind) > 0;
  return piece.isAny(RightParen, RightBracket) && layout.surplusOf(piece.kind) < 0;
}

/// The REPL reports a mistake on the line that has it, although a last comma promises more lines.
bool isCutShort(const Layout& layout) { return layout[layout.size() - 2].is(Comma); }

std::optional<Finding> unclosedAround(const Layout& layout, std::size_t at, std::size_t from) {
  if (isCutShort(layout) && !layout[at].is(End)) return std::nullopt;
  for (std::size_t index = layout[at].enclosing; index != kNoPiece; index = layout[index].enclosing) {
    const Piece& opener = layout[index];
    if (opener.is(LeftBrace) || index < from) break;
    if (!isLone(layout, opener)) continue;
    const Piece& last = layout[at - 1];
    if (auto division = floorDivisionAfter(layout, last)) return division;
    // The innermost bracket takes any partner that there is, so only an error in this one shows the place.
    const bool showsPlace = index == layout[at].enclosing && !layout[at].isRefused;
    return Finding{
        fmt::format("A '{}' on line {} has no '{}'.", opener.text, opener.span.line, partnerOf(opener)),
        showsPlace ? last.after() : opener.span, layout.lineEnd(layout[at].span.offset) + 1};
  }
  return std::nullopt;
}

std::optional<Finding> unopenedFrom(const Layout& layout, std::size_t at) {
  for (std::size_t index = at; index < layout.size(); ++index) {
    const Piece& piece = layout[index];
    if (piece.closes() && isLone(layout, piece)) {
      return Finding{
          fmt::format("A '{}' on line {} has no '{}'.", piece.text, piece.span.line, partnerOf(piece)),
          piece.span, layout.lineEnd(piece.end()) + 1};
    }
    if (piece.opens() && piece.partner != kNoPiece) index = piece.partner;
    const Piece& last = layout[index];
    if (layout[index + 1].startsLine && last.isAny(Semicolon, RightBrace)) break;
  }
  return std::nullopt;
}

/// Whether a statement could end before this piece, and the next start with it.
bool followsStatement(const Layout& layout, const Stop& stop) {
  const std::size_t at = stop.at;
  const Piece& piece = layout[at];
  if (piece.isAny(RightBrace, End, Class, Var, Print, Return, While)) return true;
  if (piece.isAny(If, For)) return piece.startsLine || layout[at + 1].is(LeftParen);
  if (piece.startsLine) return piece.startsValue() || piece.isAny(Fun, Else, LeftBrace, Bang);
  if (layout.opensLoopHead(piece.enclosing)) return piece.startsValue();
  // Between two values an operator may be missing, but hardly after a call that is a statement of its own.
  const bool followsCall = layout[at - 1].is(RightParen) && stop.says("after expression");
  return piece.is(Else) || (followsCall && piece.isAny(Identifier, This, Super));
}

/// For a comma that belongs before the piece `at`.
Finding commaBefore(const Layout& layout, std::size_t at, std::string_view advice) {
  const Piece& last = layout[at - 1];
  return {layout[at].startsLine ? fmt::format("Add ',' at the end of line {}.", last.lastLine())
                                : std::string(advice),
          last.after()};
}

/// In `[[1, 2] [3, 4]]` the parser takes the second row for an index, and stops at its comma.
std::optional<Finding> commaBeforeRow(const Layout& layout, const Stop& stop) {
  const Piece& next = layout[stop.at];
  const bool isRow = next.is(Comma) ? stop.says("after index")
                                    : next.is(RightBracket) && layout[stop.at - 1].is(LeftBracket);
  if (!isRow) return std::nullopt;
  const std::size_t row = next.enclosing;
  const Piece& last = layout[row - 1];
  const std::size_t outer = layout[row].enclosing;
  const bool isInCall = layout[outer].is(LeftParen) && layout[outer - 1].endsValue();
  if (!last.endsValue() || !(isInCall || layout[outer].is(LeftBracket))) return std::nullopt;
  // `m[1, 2]` is meant as an index.
  const bool followsRow = last.is(RightBracket) && !layout[last.partner - 1].endsValue();
  if (!followsRow && last.end() == layout[row].span.offset) return std::nullopt;
  return commaBefore(layout, row,
                     "Add ',' before the '[' that starts this list. Without one, it starts an index.");
}

std::optional<Finding> missingComma(const Layout& layout, const Stop& stop) {
  if (auto row = commaBeforeRow(layout, stop)) return row;
  const Piece& next = layout[stop.at];
  const bool isBetweenValues = layout[stop.at - 1].endsValue() || layout[stop.at - 1].is(RightBrace);
  if (!isBetweenValues || !(next.startsValue() || next.isAny(Fun, Bang))) return std::nullopt;
  if (layout[next.enclosing].partner == kNoPiece && !isCutShort(layout)) return std::nullopt;
  if (stop.says("after parameters") && next.is(Identifier))
    return commaBefore(layout, stop.at, "Add ',' between the parameters.");
  if (stop.says("object body") && (next.startsLine || layout[stop.at + 1].is(Colon)))
    return commaBefore(layout, stop.at, "Add ',' between the fields.");
  if (stop.says("after arguments"))
    return commaBefore(layout, stop.at,
                       "Add ',' between the arguments, or an operator if they make one value.");
  if (stop.says("after list items"))
    return commaBefore(layout, stop.at, "Add ',' between the items, or an operator if they make one value.");
  return std::nullopt;
}

}  // namespace

std::optional<Derailment> missingQuote(const Layout& layout) {
  // After the mistake, strings and code swap places, so each false string starts where the last one ends.
  std::size_t first = kNoPiece;
  std::uint32_t lastLine = 0;
  for (std::size_t index = 0; index < layout.size(); ++index) {
    const bool isFound = isRunaway(layout, index);
    if (!isFound && !isLongString(layout[index])) continue;
    if (layout[index].span.line != lastLine) first = index;
    lastLine = layout[index].lastLine();
    if (!isFound) continue;
    const Extent& quote = layout[first].span;
    return Derailment{layout[layout.firstOnLine(first)].span.offset,
                      {fmt::format("A quote (\") on line {} has no partner on that line.", quote.line),
                       {quote.line, quote.offset, layout.lineEnd(quote.offset) - quote.offset},
                       kRestOfSource}};
  }
  return std::nullopt;
}

std::optional<Finding> loneBracketAt(const Layout& layout, const Stop& stop, std::size_t from) {
  if (auto found = unclosedAround(layout, stop.at, from)) return found;
  // A line that only lacks its semicolon has nothing to do with the next.
  if (stop.says("Expect ';'") && layout[stop.at].startsLine && !layout[stop.at].closes()) return std::nullopt;
  return unopenedFrom(layout, stop.at);
}

std::optional<Finding> gapAt(const Layout& layout, const Stop& stop) {
  if (stop.at == 0) return std::nullopt;
  const Piece& last = layout[stop.at - 1];
  const Piece& next = layout[stop.at];
  const std::uint32_t line = last.lastLine();
  const bool wantsValue = stop.says("Expect expression");
  if ((stop.says("Expect ';'") || (wantsValue && last.is(Return))) && followsStatement(layout, stop)) {
    if (auto division = floorDivisionAfter(layout, last)) return division;
    if (next.startsLine)
      return Finding{fmt::format("Add ';' at the end of line {}.", line), last.after(), 0, kSemicolonKind};
    return Finding{fmt::format("Add ';' before '{}'.", next.text), last.after(), layout.lineEnd(last.end())};
  }
  if (next.startsLine && wantsValue && !last.isAny(Semicolon, LeftBrace, RightBrace, RightParen, Else) &&
      !last.isRefused && next.isAny(End, RightBrace, Class, Var, Print, Return, If, For, While)) {
    return Finding{fmt::format("Line {} ends in '{}', which needs a value after it.", line, last.text),
                   last.after()};
  }
  return missingComma(layout, stop);
}

}  // namespace paralox::notes
