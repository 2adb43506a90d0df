#pragma once

#include <string>
#include <system_error>

namespace paralox::cli {

/// Throws a `CommandError` that gives the reason, and for a missing file a neighbour with a close name.
[[noreturn]] void failToRead(const std::string& path, std::error_code error);

/// The bytes of a file, or of standard input for `-`. Throws `CommandError`.
std::string readProgram(const std::string& path);

}  // namespace paralox::cli
