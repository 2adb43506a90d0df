#pragma once

#include <memory>
#include <string>
#include <vector>

#include "command.hpp"

namespace paralox::cli {

/// Reads the words after the program's name. Answers `--help` and `--version` itself, and then gives
/// nothing. Throws `CommandError`.
std::unique_ptr<Command> parseArguments(std::vector<std::string> words, Console& console);

}  // namespace paralox::cli
