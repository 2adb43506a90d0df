#include "paralox/tools/lab/source_text.hpp"

#include <algorithm>

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/lab/text.hpp"

namespace paralox::lab {
namespace {

std::string shown(std::string_view code) {
  std::string spaced;
  for (const char byte : code) spaced.append(byte == '\t' ? 4 : 1, byte == '\t' ? ' ' : byte);
  return visible(spaced);
}

std::string_view withoutComment(std::string_view code) {
  bool inString = false;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"') inString = !inString;
    if (!inString && code.substr(at).starts_with("//")) return code.substr(0, at);
  }
  return code;
}

}  // namespace

SourceText::SourceText(std::string_view bytes) : text_(normalizeSource(bytes)) {
  if (text_.ends_with('\n')) text_.pop_back();
  for (const std::string_view each : splitLines(text_)) {
    lineStarts_.push_back(static_cast<std::size_t>(each.data() - text_.data()));
  }
}

std::uint32_t SourceText::lineCount() const { return static_cast<std::uint32_t>(lineStarts_.size()); }

std::string_view SourceText::line(std::uint32_t number) const {
  if (number == 0 || number > lineCount()) return {};
  const std::size_t start = lineStarts_[number - 1];
  const std::size_t end = number == lineCount() ? text_.size() : lineStarts_[number] - 1;
  return std::string_view(text_).substr(start, end - start);
}

std::string SourceText::shownLine(std::uint32_t number) const { return shown(line(number)); }

std::string SourceText::shownCode(std::uint32_t number) const {
  return shown(trimmed(withoutComment(line(number))));
}

std::size_t SourceText::columnOf(const Span& span) const {
  const std::size_t start = *(std::ranges::upper_bound(lineStarts_, span.offset) - 1);
  const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  const std::string_view before = std::string_view(text_).substr(start, span.offset - start);
  return static_cast<std::size_t>(std::ranges::count_if(before, startsCharacter)) + 1;
}

Place SourceText::placeOf(const Span& span) const {
  // The end of the file is shown after the last thing in it, and not on a blank line.
  const std::size_t offset = std::min<std::size_t>(span.offset, text_.find_last_not_of(" \t\n") + 1);
  const auto number =
      static_cast<std::uint32_t>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin());
  const std::string_view code = line(number);
  const std::size_t start = offset - lineStarts_[number - 1];
  return {number, widthOf(shown(code.substr(0, start))),
          std::max<std::size_t>(1, widthOf(shown(code.substr(start, span.length))))};
}

}  // namespace paralox::lab
