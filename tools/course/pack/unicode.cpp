#include "paralox/tools/course/pack/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

std::string mapped(std::string_view text, unsigned options, utf8proc_custom_func replace = nullptr) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t length = utf8proc_map_custom(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(text.size()),
      &bytes, static_cast<utf8proc_option_t>(options), replace, nullptr);
  if (length < 0) return std::string(text);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(length)};
}

}  // namespace

std::string plainLine(std::string_view line) {
  // The library's own list of look-alikes has all but the double quotes.
  const auto straighten = [](utf8proc_int32_t code, void* /*data*/) -> utf8proc_int32_t {
    return code >= 0x201C && code <= 0x201F ? '"' : code;
  };
  return std::string(
      lab::trimmed(mapped(line, UTF8PROC_COMPOSE | UTF8PROC_LUMP | UTF8PROC_IGNORE, straighten)));
}

std::string composed(std::string_view text) { return mapped(text, UTF8PROC_COMPOSE | UTF8PROC_STABLE); }

std::string folded(std::string_view text) {
  // To Unicode these are letters of their own, with no accent to take off.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kSpellings = {{{"ı", "i"},
                                                                                         {"đ", "d"},
                                                                                         {"ð", "d"},
                                                                                         {"ø", "o"},
                                                                                         {"ł", "l"},
                                                                                         {"ħ", "h"},
                                                                                         {"ə", "e"},
                                                                                         {"æ", "ae"},
                                                                                         {"œ", "oe"},
                                                                                         {"þ", "th"}}};
  std::string result = mapped(
      text, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_LUMP);
  for (const auto& [letter, spelling] : kSpellings) {
    for (std::size_t at = result.find(letter); at != std::string::npos; at = result.find(letter, at))
      result.replace(at, letter.size(), spelling);
  }
  return result;
}

}  // namespace paralox::course
