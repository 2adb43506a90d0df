#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/course/pack/unicode.hpp"

namespace paralox::course {

struct Field {
  std::string value;
  std::uint32_t line = 0;
};

/// What follows the `//` of a line that holds only a comment, as `plainLine` gives it.
std::optional<std::string> commentIn(std::string_view line);

/// The comments of the form `// KEY: value` or `// KEY = value`. Capitals and odd spaces in the key
/// don't count.
std::vector<Field> fieldsIn(std::string_view text, std::string_view key);

/// With small letters for A to Z.
std::string lowered(std::string_view text);

}  // namespace paralox::course
