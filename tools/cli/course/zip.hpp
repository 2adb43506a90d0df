#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "paralox/tools/course/grade/grader.hpp"

namespace paralox::cli {

bool isZipName(const std::filesystem::path& path);

/// The first `mostFiles` files of an archive, in its own order. For one thread. Throws `course::Unreadable`.
course::FileTree openZip(const std::filesystem::path& path, std::size_t mostFiles);

/// Writes an archive in one step. The same files give the same bytes. Throws `CommandError`.
void saveZip(const std::filesystem::path& path, const course::Files& files,
             const std::vector<std::string>& executables = {});

}  // namespace paralox::cli
