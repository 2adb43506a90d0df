#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace paralox::course {

struct Field {
  std::string value;
  std::uint32_t line = 0;
};

/// What follows the `//` of a line that holds only a comment, trimmed.
std::optional<std::string_view> commentIn(std::string_view line);

/// The first comment of the form `// KEY: value` or `// KEY = value`.
std::optional<Field> fieldIn(std::string_view text, std::string_view key);

/// With small letters for A to Z.
std::string lowered(std::string_view text);

}  // namespace paralox::course
