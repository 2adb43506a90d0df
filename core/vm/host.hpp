#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace paralox {

struct Failure;

/// A program's window on the world. Any of these may throw `Halt` to end the run.
class Host {
 public:
  virtual ~Host() = default;

  /// A `print` statement on source line `line`. The text has no final newline.
  virtual void print(std::string_view text, std::uint32_t line) = 0;
  /// A call of `print_error`.
  virtual void printError(std::string_view text, std::uint32_t line) = 0;
  /// An error ended a top-level statement, and under `RunOptions::keepGoing` the run goes on.
  virtual void survived(const Failure& /*failure*/) {}
  /// The next line of standard input with its line ending, if it has one; nothing at the end.
  virtual std::optional<std::string> readLine() = 0;
};

}  // namespace paralox
