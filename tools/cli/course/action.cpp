#include "paralox/tools/cli/course/action.hpp"

#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/transform.hpp>

#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {

int runAction(std::string_view command, const std::vector<Action>& actions,
              const std::vector<std::string>& operands, const std::map<std::string, bool>& options) {
  const std::string& name = operands.front();
  const auto action = ranges::find(actions, name, &Action::name);
  if (action == actions.end()) {
    std::vector<std::string> names(actions.size());
    ranges::transform(actions, names.begin(), &Action::name);
    refuse("'" + std::string(command) + "' can't do '" + name + "'." + lab::suggestionFor(name, names) +
           "\nIt can do: " + lab::listed(names) + ".");
  }
  const std::string usage = "\nUsage: paralox " + std::string(command) + " " + name + " " + action->usage;
  if (operands.size() - 1 < action->fewestOperands) refuse("'" + name + "' is missing an operand." + usage);
  if (operands.size() - 1 > action->mostOperands)
    refuse("'" + operands[action->mostOperands + 1] + "' is one too many for '" + name + "'." + usage);
  for (const auto& [option, isInUse] : options) {
    if (isInUse && action->usage.find(option) == std::string::npos)
      refuse(option + " does not go with '" + name + "'." + usage);
  }
  return action->run();
}

}  // namespace paralox::cli
