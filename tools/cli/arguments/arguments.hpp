#pragma once

#include <memory>
#include <string>
#include <vector>

#include "paralox/tools/cli/arguments/command.hpp"

namespace paralox::cli {

/// The command of that name, or null if there is none.
const CommandInfo* commandNamed(std::string_view name);
std::string usageOf(const CommandInfo& command);
std::vector<OptionInfo> optionsOf(const CommandInfo& command);

/// Reads the words after the program's name, and loads the models that they name. Answers `--help` and the
/// like itself, and then gives nothing. Throws `CommandError`, `VariantError` or `PluginHostNeeded`.
std::unique_ptr<Command> parseArguments(std::vector<std::string> words, Console& console);

}  // namespace paralox::cli
