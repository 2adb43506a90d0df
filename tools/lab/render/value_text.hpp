#pragma once

#include <string>
#include <string_view>

#include "paralox/core/observe/value_info.hpp"

// Values in words, for traces, blame and diagrams alike. Two different values may read the same, so this text
// is only for showing. It holds the program's own text, so a terminal gets it through `visible`.
namespace paralox::lab {

/// `3`, `"text"`, `[1, 2, ...]`; `Lamp` for a class or named object; `Lamp#2` or `object#3` for the 2nd or
/// 3rd object made; `<fn where>`, `<fn at line 4>` if it has no name, and `<fn where of Lamp#2>` if it is
/// bound.
std::string describeValue(const ValueInfo& value);

/// Such as `hit(a: Ice, b)`. A class's name stands as the annotation of `this`.
std::string describeSignature(const FunctionInfo& function, std::string_view className = {});
/// Each with a space after it.
std::string describeModifiers(const std::vector<std::string>& modifiers);

}  // namespace paralox::lab
