#include "paralox/tools/lab/render/source_text.hpp"

#include <algorithm>
#include <range/v3/algorithm/count_if.hpp>
#include <range/v3/algorithm/upper_bound.hpp>

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

std::string shown(std::string_view code) {
  std::string spaced;
  for (const char byte : code) spaced.append(byte == '\t' ? 4 : 1, byte == '\t' ? ' ' : byte);
  return visible(spaced);
}

/// Finds comments and strings. It does without the lexer, which needs valid UTF-8 and gives up after many
/// errors. A quote that nothing closes opens no string, so that a comment after it can expect that error.
template <typename OnComment, typename OnString>
void scan(std::string_view text, const OnComment& onComment, const OnString& onString) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("//") || (at == 0 && text.starts_with("#!"))) {
      onComment(at);
      at = std::min(text.find('\n', at), text.size());
    } else if (const std::size_t end = text[at] == '"' ? text.find('"', at + 1) : std::string_view::npos;
               end != std::string_view::npos) {
      onString(at, end);
      at = end;
    }
  }
}

}  // namespace

std::string lineLabel(const Span& span) {
  if (span.line == 0) return "";
  return span.file.isImported() ? visible(span.place()) : std::to_string(span.line);
}

SourceText::SourceText(std::string_view bytes) : text_(normalizeSource(bytes)) {
  if (text_.ends_with('\n')) text_.pop_back();
  for (const std::string_view each : splitLines(text_)) {
    lineStarts_.push_back(static_cast<std::size_t>(each.data() - text_.data()));
  }
  lineEnds_.resize(lineStarts_.size());
  const auto onComment = [&](std::size_t at) {
    const std::uint32_t index = lineAt(at) - 1;
    lineEnds_[index].comment = at - lineStarts_[index];
  };
  scan(text_, onComment, [&](std::size_t from, std::size_t to) {
    for (std::uint32_t number = lineAt(from), last = lineAt(to); number < last; ++number)
      lineEnds_[number - 1].isInString = true;
  });
}

std::uint32_t SourceText::lineAt(std::size_t offset) const {
  return static_cast<std::uint32_t>(ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin());
}

SourceText::LineEnd SourceText::endOf(std::uint32_t number) const {
  return number == 0 || number > lineCount() ? LineEnd{} : lineEnds_[number - 1];
}

std::string_view SourceText::comment(std::uint32_t number) const {
  const std::string_view whole = line(number);
  return whole.substr(std::min(endOf(number).comment, whole.size()));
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
  return shown(trimmed(line(number).substr(0, endOf(number).comment)));
}

const SourceText& SourceText::of(const FileName& file) const {
  if (!file.isImported()) return *this;
  std::shared_ptr<const SourceText>& known = imports_[std::string(file.text())];
  if (!known) known = std::make_shared<const SourceText>(file.source());
  return *known;
}

std::size_t SourceText::columnOf(const Span& span) const {
  if (span.file.isImported()) return of(span.file).columnOf({span.line, span.offset, span.length});
  const std::size_t start = lineStarts_[lineAt(span.offset) - 1];
  const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  const std::string_view before = std::string_view(text_).substr(start, span.offset - start);
  return static_cast<std::size_t>(ranges::count_if(before, startsCharacter)) + 1;
}

Place SourceText::placeOf(const Span& span) const {
  if (span.file.isImported()) return of(span.file).placeOf({span.line, span.offset, span.length});
  // The end of the file is shown after the last thing in it, and not on a blank line.
  const std::size_t offset = std::min<std::size_t>(span.offset, text_.find_last_not_of(" \t\n") + 1);
  const std::uint32_t number = lineAt(offset);
  const std::string_view code = line(number);
  const std::size_t start = offset - lineStarts_[number - 1];
  return {number, widthOf(shown(code.substr(0, start))),
          std::max<std::size_t>(1, widthOf(shown(code.substr(start, span.length))))};
}

}  // namespace paralox::lab
