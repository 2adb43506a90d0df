#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

// Where something stands in the source. A run can hold code from several files, such as a program and a
// model's script, so a position says which. It owns that name, since errors and events outlive their machine.
namespace paralox {

/// A source file's name, which is cheap to copy. The main program has none: its messages say only `line 3`,
/// as the book's do.
class FileName {
 public:
  FileName() = default;
  explicit FileName(std::string name) : name_(std::make_shared<const std::string>(std::move(name))) {}

  [[nodiscard]] bool isMain() const { return name_ == nullptr; }
  [[nodiscard]] std::string_view text() const { return isMain() ? std::string_view() : *name_; }
  bool operator==(const FileName& other) const { return text() == other.text(); }

 private:
  std::shared_ptr<const std::string> name_;
};

/// A stretch of source. Offsets count bytes of the text that `normalizeSource` returns.
struct Span {
  std::uint32_t line = 0;  ///< 0 if it is nowhere in particular.
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  FileName file = {};

  /// `line 3` in the main program, and otherwise `model.lox:3`, or `model.lox` if there is no line.
  [[nodiscard]] std::string place() const {
    if (file.isMain()) return "line " + std::to_string(line);
    return std::string(file.text()) + (line > 0 ? ":" + std::to_string(line) : "");
  }

  bool operator==(const Span&) const = default;
};

/// A span within a file that is understood. Tokens have these, as they are made and copied by the million.
struct Extent {
  std::uint32_t line = 0;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  [[nodiscard]] Span in(FileName file) const { return {line, offset, length, std::move(file)}; }
};

}  // namespace paralox
