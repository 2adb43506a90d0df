#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::cli {

bool isZipName(const std::filesystem::path& path);

/// The bytes of a zip archive. The same files give the same bytes.
std::string zipOf(const course::Files& files, const std::vector<std::string>& executables = {});

}  // namespace paralox::cli
