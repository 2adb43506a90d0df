#pragma once

#include <optional>
#include <string>
#include <vector>

#include "request.hpp"

namespace paralox::cli {

/// Reads the words after the program's name. Answers `--help` and `--version` itself, and then gives
/// nothing. Throws `CommandError`.
std::optional<Request> parseArguments(std::vector<std::string> words, Console& console);

}  // namespace paralox::cli
