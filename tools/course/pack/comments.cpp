#include "paralox/tools/course/pack/comments.hpp"

#include "paralox/tools/lab/text.hpp"

namespace paralox::course {

std::optional<std::string_view> commentIn(std::string_view line) {
  line = lab::trimmed(line);
  return line.starts_with("//") ? std::optional(lab::trimmed(line.substr(2))) : std::nullopt;
}

std::optional<Field> fieldIn(std::string_view text, std::string_view key) {
  std::uint32_t number = 0;
  for (const std::string_view line : lab::splitLines(text)) {
    ++number;
    const std::string_view comment = commentIn(line).value_or("");
    if (!comment.starts_with(key)) continue;
    const std::string_view rest = lab::trimmed(comment.substr(key.size()));
    if (rest.starts_with(':') || rest.starts_with('='))
      return Field{std::string(lab::trimmed(rest.substr(1))), number};
  }
  return std::nullopt;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

}  // namespace paralox::course
