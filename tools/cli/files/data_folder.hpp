#pragma once

#include <filesystem>
#include <string_view>

// What ships with the product is found from where the program is, installed or in a build folder. These
// throw `CommandError` if it is missing.
namespace paralox::cli {

/// "corpus", "course" or "examples".
std::filesystem::path dataFolder(std::string_view name);

/// The program that loads plug-ins.
std::filesystem::path pluginHost();

}  // namespace paralox::cli
