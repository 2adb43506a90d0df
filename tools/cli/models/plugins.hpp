#pragma once

#include <string>
#include <vector>

#include "paralox/objmodel/variant.hpp"

// A plug-in must share one engine and one C++ run-time with its host, or exceptions and types could not
// cross. But loading the shared run-time takes longer than running a small script. So `paralox` has its own
// copy and exports nothing, and hands over to a twin, linked the other way, when it meets a plug-in.
namespace paralox::cli {

/// This process can't load plug-ins. Call `becomePluginHost`.
struct PluginHostNeeded {};

/// Runs no code of a file that is not a plug-in for this build. Throws `VariantError`, `CommandError` or
/// `PluginHostNeeded`.
ModelInfo loadPlugin(const std::string& path);

/// Replaces this process by the twin, with the same arguments. Throws `CommandError`.
[[noreturn]] void becomePluginHost(std::vector<std::string> words);

}  // namespace paralox::cli
