#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Pieces of the text that a writer puts together. A statement is lines without a last newline.
namespace paralox::lab::translation {

/// How tightly an expression holds together. The eight languages agree on this order where it is used.
// clang-format off
enum class Level : std::uint8_t { Lowest, Conditional, Or, And, Not, Comparison, Sum, Product, Unary, Postfix };
// clang-format on

struct Code {
  std::string text;
  Level level = Level::Postfix;
  /// The target's compiler sees another type than the one for Lox's values: an `int`, or a C string.
  bool isRaw = false;

  /// In parentheses, if it holds together less tightly than that.
  [[nodiscard]] std::string at(Level needed) const { return level < needed ? "(" + text + ")" : text; }
};

using Texts = std::vector<std::string>;

// These two bytes are not UTF-8, so no program has them. `finished` replaces them.
/// Stands before a comment, so that a closing bracket can be put in front of it.
inline constexpr char kCommentStart = '\xfe';
/// A line break within a string, which must not be indented.
inline constexpr char kStringBreak = '\xff';
/// In place of a statement: an empty line that is kept.
inline constexpr std::string_view kBlankLine = " ";

/// The parts that are not empty.
std::string joined(const Texts& parts, std::string_view separator = ", ");
inline std::string lines(const Texts& parts) { return joined(parts, "\n"); }
inline std::string paragraphs(const Texts& parts) { return joined(parts, "\n\n"); }
std::string indented(std::string_view text, std::size_t spaces);
/// With `end` after the last code, and before any comment there.
std::string closedWith(std::string text, std::string_view end);
/// Whether it has a line that is neither blank nor a comment.
bool hasCode(std::string_view text);
/// One line without a comment.
bool isOneLine(std::string_view text);
/// As the text of a file.
std::string finished(std::string_view text);

std::vector<std::string_view> splitAt(std::string_view text, char separator);
bool isWordCharacter(char c);
/// Whether it stands in the text, and not within a longer word.
bool hasWord(std::string_view text, std::string_view word);

}  // namespace paralox::lab::translation
