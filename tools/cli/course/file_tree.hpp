#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "paralox/tools/course/grade/grader.hpp"

namespace paralox::cli {

/// Whether a name in it starts with a dot, or is the folder that macOS adds to an archive.
bool isClutter(const std::filesystem::path& path);

/// The last name in the path, without any `.zip`.
std::string submissionName(const std::filesystem::path& path);

/// The first `most` bytes of a plain file. It never waits, as it would on a pipe. Throws
/// `course::Unreadable`.
std::string readPlainFile(const std::filesystem::path& path, std::size_t most);

/// The files of a folder or zip archive, without clutter. Links inside are not followed: one in a
/// submission could point at a solution. Throws `course::Unreadable`.
course::FileTree openTree(const std::filesystem::path& root);

}  // namespace paralox::cli
