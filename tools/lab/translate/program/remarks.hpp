#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace paralox::lab::translation {

/// The comments and blank lines of a source text, which the parser drops. They are handed out once each, in
/// order, to the statements that they stand beside.
class Remarks {
 public:
  struct Remark {
    std::uint32_t line = 0;
    std::optional<std::string> comment;  ///< One line, without its marks. Nothing for a blank line.
  };

  explicit Remarks(std::string_view source);

  /// The next that starts above this line.
  std::optional<Remark> takeAbove(std::uint32_t line);
  /// All the comments on this line, as one.
  std::string takeOn(std::uint32_t line);
  /// The line of the brace that closes the first one at or after this offset.
  [[nodiscard]] std::uint32_t closingLine(std::uint32_t offset) const;

 private:
  void addComment(std::uint32_t line, std::string_view text);

  std::deque<Remark> waiting_;
  std::map<std::size_t, std::uint32_t> closingLines_;
};

}  // namespace paralox::lab::translation
