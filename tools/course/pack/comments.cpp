#include "paralox/tools/course/pack/comments.hpp"

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {

std::optional<std::string> commentIn(std::string_view line) {
  if (line.find("//") == std::string_view::npos) return std::nullopt;
  const std::string plain = plainLine(line);
  return plain.starts_with("//") ? std::optional(std::string(lab::trimmed(plain.substr(2)))) : std::nullopt;
}

std::vector<Field> fieldsIn(std::string_view text, std::string_view key) {
  std::vector<Field> fields;
  std::uint32_t number = 0;
  for (const std::string_view line : lab::splitLines(text)) {
    ++number;
    const std::size_t sign = line.find_first_of(":=");
    if (sign != std::string_view::npos && lowered(commentIn(line.substr(0, sign)).value_or("")) == key)
      fields.push_back({std::string(lab::trimmed(line.substr(sign + 1))), number});
  }
  return fields;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

}  // namespace paralox::course
