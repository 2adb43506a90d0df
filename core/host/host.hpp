#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace paralox {

struct Failure;

/// A copy of a program's value: nil, a Boolean, a number, a string of valid UTF-8, or a list of such.
struct HostValue : std::variant<std::monostate, bool, double, std::string, std::vector<HostValue>> {
  using List = std::vector<HostValue>;
  using variant::variant;

  [[nodiscard]] bool isNil() const { return index() == 0; }
  /// Null if it is something else.
  template <class Type>
  [[nodiscard]] const Type* as() const {
    return std::get_if<Type>(this);
  }
};

/// A function of the host's that a program can call. It throws `RuntimeError` to fail.
using HostFunction = std::function<HostValue(std::span<const HostValue>)>;

/// A program's window on the world. Any of these may throw `Halt` to end the run.
class Host {
 public:
  virtual ~Host() = default;

  /// A `print` statement on source line `line`. The text has no final newline. For one in an imported file,
  /// that is the line of the main program that led there.
  virtual void print(std::string_view text, std::uint32_t line) = 0;
  /// A call of `print_error`.
  virtual void printError(std::string_view text, std::uint32_t line) = 0;
  /// An error ended a top-level statement, and under `RunOptions::keepGoing` the run goes on.
  virtual void survived(const Failure& /*failure*/) {}
  /// Seconds, for `clock`.
  virtual double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  }
  /// The next line of standard input with its line ending, if it has one; nothing at the end.
  virtual std::optional<std::string> readLine() = 0;
};

}  // namespace paralox
