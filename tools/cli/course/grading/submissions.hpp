#pragma once

#include <optional>
#include <string>

#include "paralox/tools/course/platforms/class_export.hpp"

// What `paralox grade` is given to grade. These throw `CommandError`.
namespace paralox::cli {

/// A folder or an archive with a class's work. It has at least one submission.
course::ClassExport loadClass(const std::string& path, const course::Pack& pack);

/// One student's folder or archive. `metadata` is the path of Gradescope's submission_metadata.json.
course::Submission loadSubmission(const std::string& path, const std::optional<std::string>& metadata);

}  // namespace paralox::cli
