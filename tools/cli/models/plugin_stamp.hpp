#pragma once

#include <string>
#include <string_view>

namespace paralox::cli {

/// Throws `VariantError` unless these bytes, from the file at `path`, are a whole plug-in for this build.
void checkPlugin(const std::string& path, std::string_view bytes);

}  // namespace paralox::cli
