#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "paralox/core/syntax/diagnostic.hpp"

namespace paralox {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{64} << 20U;

/// The text of a file: without a byte order mark, and with LF for CRLF.
std::string normalizeSource(std::string_view bytes);
/// The same, as a view of `bytes` if that can be, and else of `storage`.
std::string_view normalizeSource(std::string_view bytes, std::string& storage);

/// The width of the blanks that start the line with this offset. A tab counts as four.
std::uint32_t indentationAt(std::string_view text, std::uint32_t offset);

/// Why the text can't be a program: too long, not UTF-8, or holding NUL.
std::optional<Diagnostic> checkEncoding(std::string_view text);

}  // namespace paralox
