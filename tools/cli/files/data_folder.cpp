#include "paralox/tools/cli/files/data_folder.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <array>
#include <climits>
#include <cstdint>

#include "paralox/tools/cli/status.hpp"

namespace paralox::cli {
namespace {

using std::filesystem::path;

constexpr std::string_view kPluginHostName = "paralox-plugin-host";

path ownProgram() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> name = {};
  std::uint32_t size = name.size();
  _NSGetExecutablePath(name.data(), &size);
  return std::filesystem::canonical(name.data());
#else
  return std::filesystem::canonical("/proc/self/exe");
#endif
}

/// Both places are relative to the program's folder.
path shippedFile(const path& whenBuilt, const path& whenInstalled) {
  const path home = ownProgram().parent_path();
  for (const path& place : {whenBuilt, whenInstalled}) {
    std::error_code missing;
    path found = std::filesystem::canonical(home / place, missing);
    if (!missing) return found;
  }
  throw CommandError(kUnreadable, "'" + (home / whenInstalled).lexically_normal().string() +
                                      "', which comes with Paralox, is missing. Install Paralox again.");
}

}  // namespace

path dataFolder(std::string_view name) {
  const bool inHost = ownProgram().filename() == kPluginHostName;
  return shippedFile(path("paralox-data") / name,
                     path(inHost ? PARALOX_DATA_FROM_HOST : PARALOX_DATA_FROM_BIN) / name);
}

path pluginHost() { return shippedFile(kPluginHostName, path(PARALOX_HOST_FROM_BIN) / kPluginHostName); }

}  // namespace paralox::cli
