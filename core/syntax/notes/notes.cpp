// Traces each syntax error to its cause. This is a pass of its own, after the parser, so that the grammar
// holds no guesses and a correct program pays nothing for them.

#include "paralox/core/syntax/notes/notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "paralox/core/syntax/notes/finding.hpp"

namespace paralox::notes {
namespace {

using enum TokenKind;

/// Ends the note with the lines that have the same mistake.
void listOtherLines(Diagnostic& shown, std::vector<std::uint32_t> lines) {
  constexpr std::size_t kMostLinesListed = 8;
  std::erase(lines, shown.underlined().line);
  std::sort(lines.begin(), lines.end());
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  if (lines.empty()) return;
  const bool isCut = lines.size() > kMostLinesListed;
  lines.resize(std::min(lines.size(), kMostLinesListed));
  shown.note += fmt::format(" See also line{} {}{}.", lines.size() > 1 ? "s" : "", fmt::join(lines, ", "),
                            isCut ? " and more" : "");
}

class Explainer {
 public:
  explicit Explainer(std::string_view text)
      : layout_(text), quote_(missingQuote(layout_)), brace_(quote_ ? std::nullopt : loneBrace(layout_)) {}

  void add(Diagnostic error) {
    if (error.span.offset < reach_) return;
    const Stop stop{error.message, layout_.indexAt(error.span.offset)};
    if (isBraceExplained_ && layout_[stop.at].isAny(End, RightBrace)) return;
    std::optional<Finding> finding = causeOf(error, stop);
    // The book's tests want both errors of `a | b`, and nothing else.
    error.standsAlone = layout_[stop.at].text == "|" && (!finding || finding->cure.length == 1);
    if (!error.standsAlone)
      reach_ = std::max({finding ? finding->reach : 0, reachOf(stop.at), endOfBrackets(stop.at)});
    if (finding) {
      // Only after a missing semicolon does this token start a statement, which may have its own mistake.
      if (!stop.says("Expect ';'")) reach_ = std::max(reach_, error.span.offset + 1);
      if (isRepeat(*finding)) return;
      error.note = std::move(finding->note);
      error.cure = finding->cure.in({});
    } else if (layout_[stop.at].is(End) && stop.at > 0) {
      error.cure = layout_[stop.at - 1].after().in({});
    }
    kept_.push_back(std::move(error));
  }

  std::vector<Diagnostic> finish() {
    for (const auto& [kind, repeats] : repeats_) {
      // A line gives one error, which would hide its other habits until the next run. After a missing quote,
      // though, what looks like code may be text.
      std::vector<std::uint32_t> lines =
          quote_ ? std::vector<std::uint32_t>() : linesWithHabit(layout_, kind);
      lines.insert(lines.end(), repeats.otherLines.begin(), repeats.otherLines.end());
      listOtherLines(kept_[repeats.lastShown], std::move(lines));
    }
    return std::move(kept_);
  }

 private:
  struct Repeats {
    std::size_t shown = 0;
    std::size_t lastShown = 0;
    std::vector<std::uint32_t> otherLines;
  };

  [[nodiscard]] std::optional<Finding> causeOf(const Diagnostic& error, const Stop& stop) {
    if (quote_ && error.span.offset >= quote_->from) return aboutQuote(error, stop);
    if (stop.says("Unexpected character.")) {
      if (auto habit = habitAt(layout_, stop)) return habit;
      return aboutCharacter(layout_[stop.at]);
    }
    if (stop.says(" takes ")) return habitAt(layout_, stop);
    // The other errors, such as those about limits, say all that there is to say.
    if (!stop.message.starts_with("Expect") && !stop.message.starts_with("Invalid")) return std::nullopt;
    // After a missing quote, the brackets that were counted are not the real ones.
    if (auto bracket = quote_ ? std::nullopt : loneBracketAt(layout_, stop, lastBracketError_)) {
      lastBracketError_ = stop.at;
      return bracket;
    }
    std::optional<Finding> gap = gapAt(layout_, stop);
    if (brace_ && !isBraceExplained_ && error.span.offset >= brace_->from) {
      const bool isOwnMistake =
          gap && gap->kind == kSemicolonKind && gap->cure.offset != brace_->finding.cure.offset;
      isBraceExplained_ = !isOwnMistake;
      if (isBraceExplained_) return brace_->finding;
    }
    if (auto slip = misspeltKeywordAt(layout_, stop)) return slip;
    if (auto habit = habitAt(layout_, stop)) return habit;
    return gap;
  }

  [[nodiscard]] Finding aboutQuote(const Diagnostic& error, const Stop& stop) const {
    Finding finding = quote_->finding;
    if (stop.says("Unterminated") && error.span.line == finding.cure.line) finding.note.clear();
    const std::string_view line = layout_.text().substr(quote_->from, finding.cure.offset - quote_->from);
    if (line.find("\\\"") != std::string_view::npos) finding = habitAt(layout_, stop).value_or(finding);
    finding.reach = kRestOfSource;
    return finding;
  }

  static Finding aboutCharacter(const Piece& piece) {
    const char first = piece.text.front();
    const std::string name = first == '\''                ? "An apostrophe (')"
                             : first > ' ' && first < 127 ? fmt::format("'{}'", first)
                                                          : fmt::format("U+{:04X}", static_cast<int>(first));
    return {name + " can stand only in a string or a comment.", piece.span};
  }

  /// Whatever the cause, how far an error at this piece can disturb the parser.
  [[nodiscard]] std::uint32_t reachOf(std::size_t at) const {
    const Piece& piece = layout_[at];
    if (piece.isRefused) return std::max(layout_.lineEnd(piece.end()), layout_[at + 1].span.offset) + 1;
    // The book's tests want a second error for a block in the head of a loop.
    if (!layout_.opensLoopHead(piece.enclosing) || piece.is(LeftBrace)) return 0;
    const std::size_t closer = layout_[piece.enclosing].partner;
    return closer == kNoPiece ? 0 : layout_[closer].end();
  }

  /// Where the brackets around this piece close, if that is on a later line. The parser may take any of those
  /// lines for a new statement. The body of a function has statements of its own, so the search stops there.
  [[nodiscard]] std::uint32_t endOfBrackets(std::size_t at) const {
    std::uint32_t end = 0;
    for (std::size_t index = layout_[at].enclosing; index != kNoPiece; index = layout_[index].enclosing) {
      const Piece& opener = layout_[index];
      if (opener.is(LeftBrace)) {
        if (layout_[index - 1].text != "object") break;
      } else if (opener.partner != kNoPiece && layout_[opener.partner].span.line > layout_[at].span.line) {
        end = layout_[opener.partner].end();
      }
    }
    return end;
  }

  /// A habit is explained once. A few missing semicolons are slips, and more are a habit.
  bool isRepeat(const Finding& finding) {
    if (finding.kind.empty()) return false;
    Repeats& repeats = repeats_[finding.kind];
    if (repeats.shown == (finding.kind == kSemicolonKind ? 3 : 1)) {
      repeats.otherLines.push_back(finding.cure.line);
      return true;
    }
    ++repeats.shown;
    repeats.lastShown = kept_.size();
    return false;
  }

  Layout layout_;
  std::optional<Derailment> quote_;
  std::optional<Derailment> brace_;
  bool isBraceExplained_ = false;
  std::size_t lastBracketError_ = 0;  ///< A bracket that was open there has had its error.
  std::uint32_t reach_ = 0;
  std::map<std::string_view, Repeats> repeats_;
  std::vector<Diagnostic> kept_;
};

}  // namespace

void explain(std::string_view text, std::vector<Diagnostic>& errors) {
  if (errors.empty() || text.empty() || text.size() > kMaxExplainedBytes) return;
  Explainer explainer(text);
  for (Diagnostic& error : errors) explainer.add(std::move(error));
  errors = explainer.finish();
}

void foldRepeatedModifiers(std::vector<Diagnostic>& errors) {
  for (auto shown = errors.begin(); shown != errors.end(); ++shown) {
    if (shown->note.empty() || !shown->message.starts_with(kUnknownModifier)) continue;
    const auto repeats = std::stable_partition(shown + 1, errors.end(), [&](const Diagnostic& later) {
      return later.note != shown->note || later.span.file.text() != shown->span.file.text();
    });
    std::vector<std::uint32_t> lines;
    for (auto repeat = repeats; repeat != errors.end(); ++repeat) lines.push_back(repeat->span.line);
    errors.erase(repeats, errors.end());
    listOtherLines(*shown, std::move(lines));
  }
}

}  // namespace paralox::notes
