#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/run/transcript.hpp"

// `paralox test --update`. One file holds the expectations of several variants among its author's own
// comments, so this edits only the comments that are wrong, and does not write them all anew.
namespace paralox::lab {

struct Update {
  std::optional<std::string> source = {};
  std::string obstacle = {};  ///< Why there is no source.
};

/// The bytes of a test file, with comments that expect what it does under `specs`, or else under its own
/// variants. All else stays as it is, and so does what other variants expect.
Update withUpdatedExpectations(std::string_view source, const Catalog& catalog,
                               const std::vector<std::string>& specs, const Limits& limits);

}  // namespace paralox::lab
