#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "paralox/core/session.hpp"
#include "paralox/tools/lab/render/screen.hpp"

namespace paralox::cli {

/// The process's three standard streams. Output is buffered, by line on a terminal, and is flushed before
/// anything goes to standard error and before any wait for input.
///
/// It uses the descriptors and not stdio, which drops its buffer when Ctrl-C interrupts a write.
class Console final : public Host {
 public:
  Console();

  void print(std::string_view text, std::uint32_t line) override;
  void printError(std::string_view text, std::uint32_t line) override;
  std::optional<std::string> readLine() override;

  void write(std::string_view text);
  void writeError(std::string_view text);
  /// A message of the tool's own, after its name.
  void complain(std::string_view message);
  /// The errors of a run, if any. A terminal also gets excerpts of the source.
  void report(const Outcome& outcome, std::string_view source);
  void flush();

  /// The `errno` of the first write to standard output that failed, or 0.
  [[nodiscard]] int outputError() const { return outputError_; }

 private:
  void send(std::string_view text);
  bool fetchInput();

  bool flushEveryLine_;
  int outputError_ = 0;
  std::string output_;
  std::string input_;
  std::size_t inputPosition_ = 0;
};

bool isTerminal(int descriptor);

/// The width is `COLUMNS` or else the terminal's. Colour needs a terminal, and `NO_COLOR` forbids it.
lab::Screen screenOf(int descriptor);

}  // namespace paralox::cli
