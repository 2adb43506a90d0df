#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/transcript.hpp"

namespace paralox::lab {

/// The bytes of a test file, with comments that expect what it does under `specs`, or else under its own
/// variants. All else stays as it is, and so does what other variants expect. Nothing if no comments can make
/// it pass, as when it runs into a limit.
std::optional<std::string> withUpdatedExpectations(std::string_view source, const Catalog& catalog,
                                                   const std::vector<std::string>& specs,
                                                   const Limits& limits);

}  // namespace paralox::lab
