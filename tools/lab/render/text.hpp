#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Text measured in terminal cells. `widthOf` and the functions that use it expect what `visible` returns.
namespace paralox::lab {

/// One line that a terminal shows and never obeys: control characters, invisible formatting and bytes
/// that are not UTF-8 become escapes such as `\t`, `\x1b` and `\u{202e}`.
std::string visible(std::string_view text);
/// As `visible`, but newlines stay.
std::string visibleLines(std::string_view text);
/// As `visible`, with `␣` for each space at the end, where it could hide a difference.
std::string visibleToTheEnd(std::string_view text);
/// In quotes and with each backslash doubled, so that no two texts look the same once they are `visible`.
std::string spelledOut(std::string_view text);
/// With U+FFFD for each U+FFFE and U+FFFF, which `visible` lets through but XML forbids.
std::string withoutNoncharacters(std::string text);
/// What `visible` returned, as text of HTML or XML, or as the value of an attribute.
std::string markupEscaped(std::string_view text);
/// As one word of a shell's command.
std::string shellWord(const std::string& text);
/// A path or a plain address as the target of a link. What is left needs no escaping in HTML or Markdown.
std::string percentEncoded(std::string_view path);

/// The code of each character, with its bytes.
std::vector<std::pair<std::int32_t, std::string_view>> charactersOf(std::string_view text);
/// The longest beginning of at most so many bytes that splits no character.
std::string_view startWithin(std::string_view text, std::size_t bytes);

std::size_t widthOf(std::string_view text);
/// The longest beginning that fits.
std::string_view fittingStart(std::string_view text, std::size_t width);
std::string padded(std::string_view text, std::size_t width);
std::string paddedLeft(std::string_view text, std::size_t width);
/// The text, or as much as fits before a final `…`.
std::string shortened(std::string_view text, std::size_t width);
/// At least one line. Breaks after a space or comma where it can, and drops nothing but a space at a break.
std::vector<std::string_view> wrapped(std::string_view text, std::size_t width);

/// The stretches between newlines: one more than there are newlines.
std::vector<std::string_view> splitLines(std::string_view text);
std::vector<std::string> splitWords(std::string_view text);
std::string_view trimmed(std::string_view text);

/// "12,000".
std::string grouped(std::uint64_t number);
/// "1 row", "12,000 rows".
std::string counted(std::size_t count, std::string_view noun);
/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");
/// " Did you mean 'x'?" if one of `known` is close, and otherwise nothing.
std::string suggestionFor(std::string_view typed, const std::vector<std::string>& known);
/// "100 bytes", "64 KiB", "2 GiB".
std::string sizeText(std::size_t bytes);

}  // namespace paralox::lab
