#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "paralox/tools/course/grade/grader.hpp"

namespace paralox::cli {

/// Writes every format into a folder, and removes what an earlier run wrote there, in one transaction. Gives
/// the names to tell the user. Throws `CommandError`.
std::vector<std::string> saveGrades(const std::filesystem::path& folder, const course::Pack& pack,
                                    const std::vector<course::Grade>& grades,
                                    const std::vector<std::string>& unassigned,
                                    const std::string& visibility);

}  // namespace paralox::cli
