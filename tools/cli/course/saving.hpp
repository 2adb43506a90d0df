#pragma once

#include <filesystem>

#include "paralox/tools/course/pack/pack.hpp"

// Both throw `CommandError`.
namespace paralox::cli {

/// Writes a new zip archive, or fills a folder that is new or empty.
void saveNewTree(const std::filesystem::path& path, const course::Files& files);

void refuseIfTaken(const std::filesystem::path& path);

}  // namespace paralox::cli
