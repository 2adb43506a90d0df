// The built-ins that reach outside the program, always through the `Host`.

#include "paralox/core/builtins/builtins.hpp"

namespace paralox {
namespace {

Value clock(Machine& machine, Arguments /*arguments*/) { return Value(machine.host.now()); }

/// What is left of the current line of input, or of the next; empty at the end.
std::string_view unreadInput(Machine& machine) {
  if (machine.input.unread().empty()) {
    std::string line = machine.host.readLine().value_or("");
    if (machine.isInterrupted()) machine.refuel();
    machine.spendOn(line.size());
    if (!isValidUtf8(line)) throw RuntimeError("Standard input is not valid UTF-8.");
    machine.input.refill(std::move(line));
  }
  return machine.input.unread();
}

Value getc(Machine& machine, Arguments /*arguments*/) {
  const std::string_view rest = unreadInput(machine);
  if (rest.empty()) return Value(-1.0);
  const auto [point, size] = firstPoint(rest);
  machine.input.skip(size);
  return Value(static_cast<double>(point));
}

Value readLine(Machine& machine, Arguments /*arguments*/) {
  std::string_view line = unreadInput(machine);
  if (line.empty()) return Value::nil();
  machine.input.skip(line.size());
  if (line.ends_with('\n')) line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
  return machine.strings.make(line);
}

Value printError(Machine& machine, Arguments arguments) {
  machine.host.printError(shownText(machine, arguments[0]), machine.mainLine());
  return Value::nil();
}

Value exit(Machine& machine, Arguments arguments) {
  const double status = arguments[0].number();
  if (!(status >= 0 && status <= 255) || static_cast<int>(status) != status) {
    refuseArgument("exit", "a whole number from 0 to 255", machine.display.text(arguments[0]));
  }
  throw ExitRequest{static_cast<int>(status)};
}

constexpr std::array kSystemBuiltIns{
    Builtin{"clock", 0, {}, clock, kGivesNumber, Effects::None},
    Builtin{"getc", 0, {}, getc},
    Builtin{"readLine", 0, {}, readLine},
    Builtin{"print_error", 1, {kAnything}, printError},
    Builtin{"exit", 1, {kANumber}, exit},
};

}  // namespace

std::span<const Builtin> systemBuiltIns() { return kSystemBuiltIns; }

}  // namespace paralox
