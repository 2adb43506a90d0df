#pragma once

#include <string>
#include <string_view>
#include <vector>

// CSV as RFC 4180 has it, and safe to open in a spreadsheet.
namespace paralox::lab {

/// The text with each of its lines made `visible`, in quotes if it needs them. A spreadsheet would run text
/// that starts like a formula, so that gets a `'` in front. A number stays as it is.
std::string csvField(std::string_view text);
/// The fields, and the end of the line.
std::string csvRecord(const std::vector<std::string>& texts);
/// Excel reads a file as UTF-8 only if it starts with a byte order mark. Plain ASCII needs none.
std::string markedAsUtf8(std::string csv);

}  // namespace paralox::lab
