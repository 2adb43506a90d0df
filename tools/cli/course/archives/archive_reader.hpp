#pragma once

#include "paralox/tools/cli/course/archives/allowance.hpp"
#include "paralox/tools/course/grade/file_tree.hpp"

namespace paralox::cli {

/// The content is in none of the formats.
class NotAnArchive : public course::Unreadable {
 public:
  using Unreadable::Unreadable;
};

/// What a zip, tar, 7z or rar archive holds, in its own order. An archive inside it stays one file. The
/// format is told from the content. Throws `course::Unreadable`.
course::FileTree readArchive(const course::TreeEntry& file, Allowance& allowance);

}  // namespace paralox::cli
