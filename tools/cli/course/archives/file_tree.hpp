#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "paralox/tools/cli/course/archives/allowance.hpp"
#include "paralox/tools/course/grade/file_tree.hpp"

// Links are not followed: one in a submission could point at a solution. Of a hidden file or folder only
// the name is listed, as if it were an empty folder.
namespace paralox::cli {

/// The last name in the path, without any `.zip` or the like.
std::string submissionName(const std::filesystem::path& path);

/// At most `most` bytes of a plain file, from `start` on. It never waits, as it would on a pipe. Throws
/// `course::Unreadable`.
std::string readPlainFile(const std::filesystem::path& path, std::size_t most, std::uint64_t start = 0);

/// What a folder or an archive holds, in order of path. Throws `course::Unreadable`.
course::FileTree openTree(const std::filesystem::path& root, Allowance& allowance);

/// As `openTree`, for a whole class. Links at the top are the instructor's own, and are followed.
course::FileTree openExport(const std::filesystem::path& root);

/// One student's files, with each archive among them opened as a folder of that name. One that can't be
/// read becomes a folder with a flaw.
course::FileTree withArchivesOpened(course::FileTree files, Allowance& allowance);

}  // namespace paralox::cli
