// Matches the patterns of habit_table.cpp against the tokens around an error. A pattern counts only if the
// error is in it or just after it, so a word such as `new` is blamed only where it broke the parse.

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "paralox/core/syntax/notes/finding.hpp"
#include "paralox/core/syntax/notes/habit_table.hpp"

namespace paralox::notes {
namespace {

using enum TokenKind;

/// In tokens. It bounds the work for one error, however long the line.
constexpr std::size_t kLongestMatch = 40;

/// Takes the text up to the separator off the front.
std::string_view takeUpTo(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

class Match {
 public:
  Match(const Layout& layout, std::size_t first, std::size_t error)
      : layout_(layout), first_(first), error_(error) {}

  bool run(std::string_view pattern, std::size_t at) {
    if (pattern.empty()) return end_ = at, true;
    std::string_view element = takeUpTo(pattern, ' ');
    if (element == "...") {
      for (std::size_t to = at; to < first_ + kLongestMatch; ++to) {
        if (goOn(pattern, at, to)) return true;
        if (!isOnLine(to)) break;
      }
      return false;
    }
    const auto strip = [&](char mark) {
      const bool has = element.size() > 1 && element.front() == mark;
      element.remove_prefix(has ? 1 : 0);
      return has;
    };
    if (strip('_')) marked_ = parts_.size();
    if (strip('~') && layout_[at].span.offset != layout_[at - 1].end()) return false;
    while (!element.empty()) {
      const std::string_view choice =
          element.front() == '|' ? std::exchange(element, {}) : takeUpTo(element, '|');
      if (const std::size_t to = after(choice, at); to != kNoPiece && goOn(pattern, at, to)) return true;
    }
    return false;
  }

  [[nodiscard]] std::size_t end() const { return end_; }

  [[nodiscard]] Finding finding(const Habit& habit) const {
    std::string note(habit.note);
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      boost::replace_all(note, "$" + std::to_string(i + 1),
                         layout_.text().substr(parts_[i].offset, parts_[i].length));
    }
    const Extent& cure = parts_[marked_].length > 0 ? parts_[marked_] : parts_.at(marked_ + 1);
    return {std::move(note), cure, layout_.lineEnd(layout_[end_ - 1].end()) + 1, habit.note};
  }

 private:
  bool goOn(std::string_view pattern, std::size_t from, std::size_t to) {
    const Extent& start = layout_[from].span;
    parts_.push_back({start.line, start.offset, to > from ? layout_[to - 1].end() - start.offset : 0});
    if (run(pattern, to)) return true;
    parts_.pop_back();
    return false;
  }

  [[nodiscard]] bool isOnLine(std::size_t at) const { return at == first_ || !layout_[at].startsLine; }

  /// Where a match of one element at this piece would end, if there is one.
  [[nodiscard]] std::size_t after(std::string_view element, std::size_t at) const {
    const Piece& piece = layout_[at];
    if (element == "START") return layout_.startsStatement(at) ? at : kNoPiece;
    if (element == "HERE") return at == error_ ? at : kNoPiece;
    if (element == "EOL") return piece.startsLine ? at : kNoPiece;
    if (piece.is(End) || (!isOnLine(at) && element != "{")) return kNoPiece;
    if (element == "TYPE") return afterType(at);
    if (isOfClass(piece, element)) return at + 1;
    // Text such as `===` is several tokens.
    if (!layout_.text().substr(piece.span.offset).starts_with(element)) return kNoPiece;
    const std::size_t end = piece.span.offset + element.size();
    while (layout_[at].end() < end) ++at;
    return layout_[at].end() == end ? at + 1 : kNoPiece;
  }

  static bool isOfClass(const Piece& piece, std::string_view name) {
    const bool isForeignString = piece.isRefused && piece.kind == String;
    return name == "ANY" || (name == "NAME" && piece.is(Identifier)) || (name == "NUM" && piece.is(Number)) ||
           (name == "STR" && piece.is(String)) || (name == "WORD" && piece.is(Word)) ||
           (name == "VALUE" && piece.endsValue()) ||
           (name == "SINGLE" && isForeignString && piece.text.starts_with('\'')) ||
           (name == "BACKTICK" && isForeignString && piece.text.starts_with('`')) ||
           (name == "ESCAPED" && piece.is(String) && piece.text.ends_with("\\\""));
  }

  [[nodiscard]] std::size_t afterType(std::size_t at) const {
    if (!layout_[at].is(Identifier) || !looksLikeType(layout_[at].text)) return kNoPiece;
    ++at;
    for (int depth = 0; depth > 0 || layout_[at].is(Less); ++at) {
      if (!layout_[at].isAny(Less, Greater, Identifier, Comma) || at > first_ + kLongestMatch)
        return kNoPiece;
      depth += layout_[at].is(Less) ? 1 : layout_[at].is(Greater) ? -1 : 0;
    }
    while (layout_[at].is(LeftBracket) && layout_[at + 1].is(RightBracket) && at < first_ + kLongestMatch)
      at += 2;
    return at;
  }

  const Layout& layout_;
  std::size_t first_;
  std::size_t error_;
  std::size_t end_ = 0;
  std::size_t marked_ = 0;
  std::vector<Extent> parts_;  ///< What each element matched.
};

}  // namespace

std::optional<Finding> habitAt(const Layout& layout, const Stop& stop) {
  // An error that shows at the start of a line is about the line before, unless that one is complete.
  const bool followsStatement = stop.at == 0 || layout[stop.at - 1].isAny(Semicolon, LeftBrace, RightBrace);
  const bool isAboutLastLine = layout[stop.at].startsLine && !followsStatement && stop.says("Expect ';'");
  const std::size_t last = isAboutLastLine ? stop.at - 1 : stop.at;
  const std::size_t from =
      layout[stop.at].startsLine && !followsStatement && !layout[stop.at].isRefused ? stop.at - 1 : last;
  for (std::size_t first = std::max(layout.firstOnLine(from), last - std::min(last, kLongestMatch));
       first <= last; ++first) {
    for (const Habit& habit : habits()) {
      Match match(layout, first, stop.at);
      if (!stop.says(habit.when) || !match.run(habit.pattern, first)) continue;
      const bool isJustAfter = match.end() == stop.at && !followsStatement && !layout[stop.at].isRefused;
      if (match.end() > stop.at || isJustAfter) return match.finding(habit);
    }
  }
  return std::nullopt;
}

std::vector<std::uint32_t> linesWithHabit(const Layout& layout, std::string_view kind) {
  std::vector<std::uint32_t> lines;
  for (const Habit& habit : habits()) {
    if (!habit.isNeverLox || habit.note != kind) continue;
    for (std::size_t first = 0; first < layout.size(); ++first) {
      if (Match(layout, first, kNoPiece).run(habit.pattern, first)) lines.push_back(layout[first].span.line);
    }
  }
  return lines;
}

}  // namespace paralox::notes
