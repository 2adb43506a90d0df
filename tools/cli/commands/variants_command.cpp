#include <unistd.h>

#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/lab/explain/variants_view.hpp"

namespace paralox::cli {
namespace {

class VariantsCommand final : public Command {
 public:
  int run(Console& console) override;
};

int VariantsCommand::run(Console& console) {
  const Catalog& catalog = request.catalog;
  const lab::Screen screen = screenOf(STDOUT_FILENO);
  std::string text = request.operands.empty() ? lab::renderCatalog(catalog, screen) : "";
  for (const std::string& topic : request.operands) {
    text += (text.empty() ? "" : "\n") + lab::renderTopic(catalog, topic, screen);
  }
  console.write(text);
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
