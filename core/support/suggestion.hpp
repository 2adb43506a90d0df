#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace paralox {

/// The known name that `typed` is most likely a slip for, if any is close.
std::optional<std::string> closestName(std::string_view typed, const std::vector<std::string>& known);

}  // namespace paralox
