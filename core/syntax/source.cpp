#include "paralox/core/syntax/source.hpp"

#include <utf8proc.h>

#include <boost/algorithm/string/replace.hpp>

namespace paralox {
namespace {

/// Without a byte order mark, the sign is that a program starts in ASCII, so that every other byte is zero.
bool isUtf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  const auto isZero = [&](std::size_t at) { return bytes[at] == '\0'; };
  return bytes.size() >= 4 && isZero(0) != isZero(1) && isZero(0) == isZero(2) && isZero(1) == isZero(3);
}

}  // namespace

std::string normalizeSource(std::string_view bytes) {
  std::string storage;
  const std::string_view text = normalizeSource(bytes, storage);
  return storage.empty() ? std::string(text) : storage;
}

std::string_view normalizeSource(std::string_view bytes, std::string& storage) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  if (bytes.find('\r') == std::string_view::npos) return bytes;
  storage = bytes;
  boost::algorithm::replace_all(storage, "\r\n", "\n");
  return storage;
}

std::uint32_t indentationAt(std::string_view text, std::uint32_t offset) {
  std::uint32_t width = 0;
  for (const char c : text.substr(text.substr(0, offset).rfind('\n') + 1)) {
    if (c != ' ' && c != '\t') break;
    width += c == ' ' ? 1 : 4;
  }
  return width;
}

std::optional<Diagnostic> checkEncoding(std::string_view text) {
  Span at{1, 0, 0};
  const auto refuse = [&](const char* why) { return Diagnostic{at, "", why}; };
  if (text.size() > kMaxSourceBytes) return refuse("The source is longer than the limit of 64 MiB.");
  if (isUtf16(text)) return refuse("The source is UTF-16. Save it as UTF-8.");
  if (text.find('\n') == std::string_view::npos && text.find('\r') < text.size() - 1) {
    return refuse("The source's lines end in CR alone. Save it with LF or CRLF.");
  }
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  while (at.offset < text.size()) {
    utf8proc_int32_t point = 0;
    const auto left = static_cast<utf8proc_ssize_t>(text.size() - at.offset);
    const utf8proc_ssize_t size = utf8proc_iterate(bytes + at.offset, left, &point);
    if (size < 0) return refuse("The source is not valid UTF-8.");
    if (point == 0) return refuse("The source holds a NUL byte. It must be UTF-8 text.");
    if (point == '\n') ++at.line;
    at.offset += static_cast<std::uint32_t>(size);
  }
  return std::nullopt;
}

}  // namespace paralox
