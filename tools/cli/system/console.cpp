#include "paralox/tools/cli/system/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "paralox/tools/cli/system/interrupts.hpp"
#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{64} << 10U;
constexpr std::size_t kLongestInputLine = std::size_t{64} << 20U;

/// Gives 0 once all is written, or else the `errno` that stopped it.
int writeAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

Console::Console() : flushEveryLine_(isTerminal(STDOUT_FILENO)) {}

void Console::print(std::string_view text, std::uint32_t /*line*/) {
  if (text.size() >= kBufferBytes) {
    write(text);
  } else {
    output_ += text;
  }
  output_ += '\n';
  if (flushEveryLine_ || output_.size() >= kBufferBytes) flush();
  if (outputError_ != 0) throw Halt(HaltCause::Host, "The output can't be written.");
}

void Console::printError(std::string_view text, std::uint32_t /*line*/) {
  writeError(std::string(text) + '\n');
}

std::optional<std::string> Console::readLine() {
  std::string line;
  while (!line.ends_with('\n') && (inputPosition_ < input_.size() || fetchInput())) {
    const std::size_t newline = input_.find('\n', inputPosition_);
    const std::size_t end = newline == std::string::npos ? input_.size() : newline + 1;
    line.append(input_, inputPosition_, end - inputPosition_);
    inputPosition_ = end;
    if (line.size() > kLongestInputLine)
      throw Halt(HaltCause::Host, "A line of standard input is longer than the limit of 64 MiB.");
  }
  if (line.empty()) return std::nullopt;
  return line;
}

bool Console::fetchInput() {
  flush();
  if (!Interrupts::awaitInput()) throw Halt(HaltCause::Interrupt, "Interrupted.");
  inputPosition_ = 0;
  input_.resize(kBufferBytes);
  const ssize_t count = ::read(STDIN_FILENO, input_.data(), input_.size());
  const int error = errno;
  input_.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
  if (count >= 0) return count > 0;
  if (error == EINTR) throw Halt(HaltCause::Interrupt, "Interrupted.");
  throw Halt(HaltCause::Host, std::string("Can't read standard input: ") + std::strerror(error) + ".");
}

void Console::write(std::string_view text) {
  flush();
  send(text);
}

void Console::writeError(std::string_view text) {
  flush();
  writeAll(STDERR_FILENO, text);
}

void Console::complain(std::string_view message) {
  std::string text = screenOf(STDERR_FILENO).paint(lab::Tone::Bad, "paralox:") + " ";
  for (const std::string_view line : lab::splitLines(message)) text += lab::visible(line) + "\n";
  writeError(text);
}

void Console::report(const Outcome& outcome, std::string_view source) {
  // The run was ended because its output failed, and `main` says why.
  if (outputError_ != 0) return;
  writeError(isTerminal(STDERR_FILENO)
                 ? lab::renderErrorsWithExcerpts(outcome, source, screenOf(STDERR_FILENO))
                 : lab::renderErrors(outcome));
}

void Console::flush() {
  send(output_);
  output_.clear();
}

void Console::send(std::string_view text) {
  if (outputError_ == 0) outputError_ = writeAll(STDOUT_FILENO, text);
}

bool isTerminal(int descriptor) { return isatty(descriptor) != 0; }

lab::Screen screenOf(int descriptor) {
  lab::Screen screen;
  screen.colour = isTerminal(descriptor) && environment("NO_COLOR").empty() && environment("TERM") != "dumb";

  const std::string_view columns = environment("COLUMNS");
  winsize size{};
  std::from_chars(columns.data(), columns.data() + columns.size(), size.ws_col);
  if (size.ws_col == 0) ioctl(descriptor, TIOCGWINSZ, &size);
  if (size.ws_col > 0) screen.width = size.ws_col;
  return screen;
}

}  // namespace paralox::cli
