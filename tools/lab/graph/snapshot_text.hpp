#pragma once

#include <string>

#include "paralox/core/observe/snapshot.hpp"

// The words of a trimmed snapshot, for diagrams and for the stepper's list of calls.
namespace paralox::lab {

/// Such as `Lamp#2`, `Lamp`, `list`, `hit(a: Ice, b)` or `main()`.
std::string describeTitle(const Snapshot::Node& node);
/// Such as `colour`, `[0]`, `parent 2` or `hit(this: Ice, b)`.
std::string describeLabel(const Snapshot::Node& node, const Snapshot::Slot& slot);
/// The value, without repeating a function's name if the label has it.
std::string describeContent(const Snapshot::Slot& slot);

}  // namespace paralox::lab
