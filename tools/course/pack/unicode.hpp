#pragma once

#include <string>
#include <string_view>

// Unicode has many ways to write what a reader takes for one text. Each of these picks one of them. Text that
// is not UTF-8 keeps its bytes.
namespace paralox::course {

/// A line as its writer meant it, trimmed. Text that was pasted from a page or typed on a phone has no-break
/// spaces, curly quotes, long dashes and invisible characters, which become the plain ones or nothing.
std::string plainLine(std::string_view line);

/// With each letter and its accents as one character (NFC). macOS writes them apart in the names of files.
std::string composed(std::string_view text);

/// In small letters with no accents, as someone would type it who has only A to Z: `soren weiss`.
std::string folded(std::string_view text);

}  // namespace paralox::course
