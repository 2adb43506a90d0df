#pragma once

#include <functional>
#include <string>
#include <vector>

#include "paralox/tools/course/grade/submission.hpp"
#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// A class's files, sorted by student. Each file is in one submission, or else is unassigned.
struct ClassExport {
  std::vector<Submission> submissions;
  std::vector<std::string> unassigned;
};

/// Gives what an archive holds, or throws `Unreadable`.
using Unpacker = std::function<FileTree(const TreeEntry&)>;

/// Sorts what a platform's download holds, or a folder with a folder or an archive for each student. `name`
/// is that of the download or folder. The students' own archives stay closed. Throws `Unreadable`.
ClassExport sortByStudent(FileTree files, const std::string& name, const Pack& pack, const Unpacker& unpack);

}  // namespace paralox::course
