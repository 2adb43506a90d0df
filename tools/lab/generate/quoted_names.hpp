#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace paralox::lab {

bool isName(std::string_view text);

/// The strings in a script that could be names, sorted. In a model, those that it treats specially are there.
std::vector<std::string> namesQuotedIn(std::string_view script);

}  // namespace paralox::lab
