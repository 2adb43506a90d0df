#include "paralox/core/code/builtin.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "paralox/core/host/errors.hpp"
#include "paralox/core/runtime/display.hpp"

namespace paralox {

void refuseArgument(std::string_view name, std::string_view wanted, std::string_view got) {
  throw RuntimeError(fmt::format("'{}' expects {} but got {}.", name, wanted, got));
}

void Builtin::refuse(Display& display, Arguments arguments) const {
  const auto listed = std::count_if(parameters.begin(), parameters.end(),
                                    [](const Accepts& each) { return each.kinds != 0; });
  const std::size_t most = std::max(required, static_cast<std::size_t>(listed));
  if (arguments.size() < required || arguments.size() > most) {
    const std::string count =
        most == required ? std::to_string(most) : fmt::format("{} or {}", required, most);
    refuseArgument(name, count + (most == 1 ? " argument" : " arguments"), std::to_string(arguments.size()));
  }
  std::size_t wrong = 0;
  while (parameters[wrong].admits(kindOf(arguments[wrong]))) ++wrong;
  std::string wanted(parameters[wrong].description);
  if (most > 1) wanted += fmt::format(" as argument {}", wrong + 1);
  refuseArgument(name, wanted, display.typeName(arguments[wrong]));
}

}  // namespace paralox
