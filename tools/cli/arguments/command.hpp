#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "paralox/tools/cli/arguments/options.hpp"
#include "paralox/tools/cli/arguments/request.hpp"
#include "paralox/tools/cli/system/console.hpp"

// A command is a class in commands/, listed in commands.hpp. It reads its options and files, calls tools/api
// or the lab, and prints the answer. Help, the man page and shell completion are all made from its
// `CommandInfo` and options.
namespace paralox::cli {

/// One use of a command. Options that only it has go in its own members.
class Command {
 public:
  virtual ~Command() = default;
  virtual void addOptions(Options& /*options*/) {}
  /// Gives the exit status, and may throw `CommandError` or `VariantError`.
  virtual int run(Console& console) = 0;

  Request request;
};

template <typename Kind>
std::unique_ptr<Command> makeCommand() {
  return std::make_unique<Kind>();
}

inline constexpr std::size_t kAny = SIZE_MAX;

/// A command's help, and the shape of its arguments.
struct CommandInfo {
  std::string_view name;
  std::string_view usage;
  std::string_view summary;
  std::string_view details;
  std::size_t fewestOperands = 1;
  std::size_t mostOperands = 1;
  std::size_t mostSpecs = 1;
  std::unique_ptr<Command> (*make)();
  std::string_view operands = "a file";  ///< Completes "It needs ...".
  bool operandsAreSpecs = false;
};

}  // namespace paralox::cli
