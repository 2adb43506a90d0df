#pragma once

#include <optional>
#include <string>

#include "paralox/tools/cli/course/packs.hpp"
#include "paralox/tools/cli/system/console.hpp"
#include "paralox/tools/course/grade/run_cost.hpp"

namespace paralox::cli {

/// Throws a `CommandError` that says what to change, if a submission can need more than the limits allow.
void refuseIfTooCostly(const course::Pack& pack, const course::Resources& limits);

/// Writes the zip that Gradescope builds an autograder from, and says which base image it needs. It holds
/// `binary`, or else the running program, so the build needs no network. Throws `CommandError`.
void saveAutograder(const std::string& path, const LoadedPack& loaded,
                    const std::optional<std::string>& binary, const std::string& visibility,
                    const course::Resources& limits, Console& console);

}  // namespace paralox::cli
