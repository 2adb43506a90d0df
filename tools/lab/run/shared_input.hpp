#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace paralox::lab {

/// Standard input for several runs. Each line is fetched once, when the first run asks for it.
class SharedInput {
 public:
  /// Gives lines as `Host::readLine` does.
  using Source = std::function<std::optional<std::string>()>;

  /// Without a source, the input is empty.
  explicit SharedInput(Source source = nullptr) : source_(std::move(source)) {}

  /// The line at a reader's `position`, which starts at 0 and moves past the line.
  std::optional<std::string> readLine(std::size_t& position) {
    if (position == text_.size() && !fetch()) return std::nullopt;
    const std::size_t newline = text_.find('\n', position);
    const std::size_t end = newline == std::string::npos ? text_.size() : newline + 1;
    const std::size_t start = std::exchange(position, end);
    return text_.substr(start, end - start);
  }

  /// All that any run has asked for.
  [[nodiscard]] const std::string& fetched() const { return text_; }

 private:
  bool fetch() {
    const std::optional<std::string> line = source_ ? source_() : std::nullopt;
    if (line) text_ += *line;
    // A terminal would give more after the end, and then the runs would not see the same input.
    if (!line || !line->ends_with('\n')) source_ = nullptr;
    return line.has_value();
  }

  Source source_;
  std::string text_;
};

}  // namespace paralox::lab
