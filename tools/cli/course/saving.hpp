#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "paralox/tools/course/pack/pack.hpp"

// Each of these makes the folders that it needs, and throws `CommandError`.
namespace paralox::cli {

/// Has `write` make a draft, which then takes the file's place in one step. `write` gives false on failure.
void saveThrough(const std::filesystem::path& path,
                 const std::function<bool(const std::filesystem::path& draft)>& write);

/// Creates or replaces a file in one step, so that a failure leaves what was there.
void saveFile(const std::filesystem::path& path, const std::string& bytes);

/// Writes a new zip archive, or fills a folder that is new or empty.
void saveNewTree(const std::filesystem::path& path, const course::Files& files);

void refuseIfTaken(const std::filesystem::path& path);

/// Whether anything has that name, even a broken link.
bool isTaken(const std::filesystem::path& path);

}  // namespace paralox::cli
