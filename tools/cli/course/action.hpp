#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// `paralox exercise` and `paralox pack` have subcommands, such as `check` and `publish`. These are called
// actions.
namespace paralox::cli {

/// One thing that a command can do, named by its first operand.
struct Action {
  std::string name;
  std::string usage;  ///< What follows the name. The options that it mentions are those that apply.
  std::size_t fewestOperands = 0;
  std::size_t mostOperands = 0;
  std::function<int()> run;
};

/// Runs the action that `operands` start with. `options` says which are in use. Throws `CommandError`.
int runAction(std::string_view command, const std::vector<Action>& actions,
              const std::vector<std::string>& operands, const std::map<std::string, bool>& options);

}  // namespace paralox::cli
