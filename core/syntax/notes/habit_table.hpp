#pragma once

#include <span>
#include <string_view>

namespace paralox::notes {

/// Something that is right in another language, and what to write in Lox.
///
/// A pattern is a row of elements with spaces between, which match tokens of one line. An element is text to
/// match, one of those below, or several of these with `|` between.
///
///     NAME NUM STR WORD   a token of that kind         START  the start of a statement
///     TYPE                `int`, `Map<A, B>`, `A[]`    EOL    the end of the line
///     VALUE               the last token of a value    ...    any tokens, as few as will do
///     SINGLE BACKTICK     text in such quotes          ANY    any token
///     ESCAPED             a string that ends in `\"`   HERE   the place of the error
///
/// `~` before an element means that no space precedes it. `_` marks the one to underline, if that is not the
/// first. In the note, `$2` stands for what the second element matched.
struct Habit {
  std::string_view pattern;
  std::string_view note;
  std::string_view when = {};  ///< Words that the error's message must have.
  /// Hardly any correct program matches it, so it can be sought where the parser reported nothing.
  bool isNeverLox = false;
};

/// Of those that match at one place, the first wins.
std::span<const Habit> habits();

/// For a word that other languages put before a declaration. Empty if it is not known as one.
std::string_view noteOnForeignModifier(std::string_view word);
bool looksLikeType(std::string_view word);

}  // namespace paralox::notes
