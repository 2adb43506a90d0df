#include "paralox/tools/lab/render/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "paralox/core/support/suggestion.hpp"

namespace paralox::lab {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::size_t kWidestCharacter = 2;

struct Character {
  utf8proc_int32_t code;  ///< Negative for a byte that is not UTF-8.
  std::size_t length;

  [[nodiscard]] std::size_t width() const { return static_cast<std::size_t>(utf8proc_charwidth(code)); }
};

Character characterAt(std::string_view text, std::size_t at) {
  utf8proc_int32_t code = -1;
  const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[at]),
                                                   static_cast<utf8proc_ssize_t>(text.size() - at), &code);
  return length > 0 ? Character{code, static_cast<std::size_t>(length)} : Character{-1, 1};
}

bool needsEscape(utf8proc_int32_t code) {
  // The two joiners are part of ordinary words in several scripts, and of emoji.
  if (code == 0x200C || code == 0x200D) return false;
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

std::string escapeOf(utf8proc_int32_t code) {
  switch (code) {
    case '\t': return "\\t";
    case '\n': return "\\n";
    case '\r': return "\\r";
    default: return code < 0x80 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{{{:x}}}", code);
  }
}

}  // namespace

std::string visible(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = characterAt(text, at);
    if (character.code < 0) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[at]));
    } else if (needsEscape(character.code)) {
      shown += escapeOf(character.code);
    } else {
      shown += text.substr(at, character.length);
    }
    at += character.length;
  }
  return shown;
}

std::string visibleLines(std::string_view text) {
  std::string shown;
  for (const std::string_view line : splitLines(text)) shown += visible(line) + "\n";
  shown.pop_back();
  return shown;
}

std::string visibleToTheEnd(std::string_view text) {
  const std::size_t end = text.find_last_not_of(' ') + 1;
  std::string shown = visible(text.substr(0, end));
  for (std::size_t at = end; at < text.size(); ++at) shown += "␣";
  return shown;
}

std::string spelledOut(std::string_view text) {
  return '"' + boost::algorithm::replace_all_copy(std::string(text), "\\", "\\\\") + '"';
}

std::string withoutNoncharacters(std::string text) {
  for (const std::string_view forbidden : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = text.find(forbidden); at != std::string::npos; at = text.find(forbidden, at))
      text.replace(at, forbidden.size(), "\uFFFD");
  }
  return text;
}

std::string markupEscaped(std::string_view text) {
  std::string markup;
  for (const char byte : text) {
    switch (byte) {
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      case '&': markup += "&amp;"; break;
      case '"': markup += "&quot;"; break;
      default: markup += byte;
    }
  }
  return withoutNoncharacters(std::move(markup));
}

std::string shellWord(const std::string& text) {
  const bool isPlain = text.find_first_of(" \t\n\"'\\$`&|;<>()*?[]{}!#~") == std::string::npos;
  std::string quoted;
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return isPlain ? text : "'" + quoted + "'";
}

std::string percentEncoded(std::string_view path) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/:";
  std::string encoded;
  for (const char byte : path) {
    encoded += kPlain.find(byte) != std::string_view::npos
                   ? std::string(1, byte)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return encoded;
}

std::vector<std::pair<std::int32_t, std::string_view>> charactersOf(std::string_view text) {
  std::vector<std::pair<std::int32_t, std::string_view>> characters;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = characterAt(text, at);
    characters.emplace_back(character.code, text.substr(at, character.length));
    at += character.length;
  }
  return characters;
}

std::string_view startWithin(std::string_view text, std::size_t bytes) {
  std::size_t at = 0;
  while (at < text.size() && at + characterAt(text, at).length <= bytes) at += characterAt(text, at).length;
  return text.substr(0, at);
}

std::size_t widthOf(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = characterAt(text, at);
    width += character.width();
    at += character.length;
  }
  return width;
}

std::string_view fittingStart(std::string_view text, std::size_t width) {
  std::size_t at = 0;
  for (std::size_t used = 0; at < text.size();) {
    const Character character = characterAt(text, at);
    used += character.width();
    if (used > width) break;
    at += character.length;
  }
  return text.substr(0, at);
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, widthOf(text)), ' ');
}

std::string paddedLeft(std::string_view text, std::size_t width) {
  return std::string(width - std::min(width, widthOf(text)), ' ').append(text);
}

std::string shortened(std::string_view text, std::size_t width) {
  if (fittingStart(text, width).size() == text.size()) return std::string(text);
  if (width == 0) return "";
  return std::string(fittingStart(text, width - 1)) + "…";
}

std::vector<std::string_view> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string_view> lines;
  do {
    std::size_t end = fittingStart(text, std::max(width, kWidestCharacter)).size();
    if (end < text.size() && text[end] != ' ') {
      const std::size_t gap = text.substr(0, end).find_last_of(" ,");
      if (gap != std::string_view::npos && gap > 0) end = text[gap] == ',' ? gap + 1 : gap;
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end);
    if (text.starts_with(' ')) text.remove_prefix(1);
  } while (!text.empty());
  return lines;
}

std::vector<std::string_view> splitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

std::vector<std::string> splitWords(std::string_view text) {
  std::vector<std::string> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
    words.emplace_back(text.substr(0, text.find_first_of(kBlanks)));
  }
  return words;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string grouped(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), conjunction, items.back());
}

std::string suggestionFor(std::string_view typed, const std::vector<std::string>& known) {
  const std::optional<std::string> closest = closestName(typed, known);
  return closest ? " Did you mean '" + *closest + "'?" : "";
}

std::string sizeText(std::size_t bytes) {
  std::string text = counted(bytes, "byte");
  for (const char* unit : {"KiB", "MiB", "GiB"}) {
    if (bytes == 0 || bytes % 1024 != 0) break;
    bytes /= 1024;
    text = fmt::format("{} {}", bytes, unit);
  }
  return text;
}

}  // namespace paralox::lab
