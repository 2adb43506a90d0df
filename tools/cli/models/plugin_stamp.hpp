#pragma once

#include <string>
#include <string_view>

// Loading a library runs its code, and one that was built for another release would crash. So each plug-in
// holds a stamp of what it was built for, which is checked in the file's bytes before it is loaded.
namespace paralox::cli {

/// Throws `VariantError` unless these bytes, from the file at `path`, are a whole plug-in for this build.
void checkPlugin(const std::string& path, std::string_view bytes);

}  // namespace paralox::cli
