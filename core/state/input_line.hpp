#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace paralox {

/// The line of standard input that a program is reading. The host gives whole lines, and `getc` takes a part.
class InputLine {
 public:
  [[nodiscard]] std::string_view unread() const { return std::string_view(text_).substr(used_); }
  void skip(std::size_t bytes) { used_ += bytes; }
  void refill(std::string line) {
    text_ = std::move(line);
    used_ = 0;
  }

 private:
  std::string text_;
  std::size_t used_ = 0;
};

}  // namespace paralox
