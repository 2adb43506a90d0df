#include "paralox/tools/course/pack/comments.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {

std::string plainLine(std::string_view line) {
  // The library's own list of look-alikes has all but the double quotes.
  const auto straighten = [](utf8proc_int32_t code, void* /*data*/) -> utf8proc_int32_t {
    return code >= 0x201C && code <= 0x201F ? '"' : code;
  };
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t length = utf8proc_map_custom(
      reinterpret_cast<const utf8proc_uint8_t*>(line.data()), static_cast<utf8proc_ssize_t>(line.size()),
      &mapped, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_LUMP | UTF8PROC_IGNORE), straighten,
      nullptr);
  if (length < 0) return std::string(lab::trimmed(line));  // It is not UTF-8, which the checker reports.
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  return std::string(lab::trimmed({reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(length)}));
}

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
