#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>

namespace paralox::lab {

enum class Tone { Plain, Strong, Faint, Bad, Good, Notable, Name };

/// What the reader's display can show. Colour only ever repeats what the text says.
struct Screen {
  static constexpr std::size_t kUnbounded = std::numeric_limits<std::size_t>::max() / 2;
  static constexpr std::size_t kRuleWidth = 3;

  std::size_t width = kUnbounded;
  bool colour = false;

  [[nodiscard]] std::string paint(Tone tone, std::string_view text) const {
    if (!colour || tone == Tone::Plain || text.empty()) return std::string(text);
    return std::string("\x1b[").append(codeOf(tone)).append("m").append(text).append("\x1b[0m");
  }

  /// The vertical line between two columns. It is `kRuleWidth` wide.
  [[nodiscard]] std::string rule() const { return " " + paint(Tone::Faint, "│") + " "; }
  [[nodiscard]] std::size_t widthAfter(std::size_t used) const { return used < width ? width - used : 0; }

 private:
  static std::string_view codeOf(Tone tone) {
    switch (tone) {
      case Tone::Plain: break;
      case Tone::Strong: return "1";
      case Tone::Faint: return "2";
      case Tone::Bad: return "31";
      case Tone::Good: return "32";
      case Tone::Notable: return "33";
      case Tone::Name: return "36";
    }
    return "0";
  }
};

}  // namespace paralox::lab
