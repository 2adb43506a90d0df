#include <unistd.h>

#include "paralox/tools/api/variants.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"

namespace paralox::cli {
namespace {

class VariantsCommand final : public Command {
 public:
  int run(Console& console) override;
};

int VariantsCommand::run(Console& console) {
  console.write(api::describeVariants(request.catalog, request.operands, screenOf(STDOUT_FILENO)));
  return 0;
}

}  // namespace

const CommandInfo kVariantsCommand = {
    .name = "variants",
    .usage = "[SPEC | RULE]...",
    .summary = "List the models, rules and presets",
    .details = "With a SPEC, it shows that variant's settings. With a RULE, that rule's choices.",
    .fewestOperands = 0,
    .mostOperands = kAny,
    .mostSpecs = 0,
    .make = makeCommand<VariantsCommand>,
    .operandsAreSpecs = true,
};

}  // namespace paralox::cli
