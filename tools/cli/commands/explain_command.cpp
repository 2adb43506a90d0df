#include <unistd.h>

#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/lab/explain/explanation_view.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::cli {
namespace {

class ExplainCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.oneSpec();
    options.flag("--bytecode", bytecode_, "Show each line's instructions instead");
  }
  int run(Console& console) override;

 private:
  bool bytecode_ = false;
};

int ExplainCommand::run(Console& console) {
  const Variant variant = lab::parseVariants(request.catalog, request.specs).front();
  const std::string source = readProgram(request.operands.front());
  const auto importer = FileImporter::forProgram(request.operands.front());
  const Semantics semantics = variant.semantics();
  const Session session(semantics, console, {.importer = &importer});
  const Explanation explanation = session.explain(source);
  if (!explanation.diagnostics.empty()) {
    Outcome refusal;
    refusal.diagnostics = explanation.diagnostics;
    console.report(refusal, source);
    return refusal.exitStatus();
  }
  const lab::SourceText lines(source);
  const lab::Screen screen = screenOf(STDOUT_FILENO);
  const lab::Background background{session.globalNames(), semantics.binding.genericFunctions};
  console.write(bytecode_ ? lab::renderBytecode(explanation, lines, screen)
                          : lab::renderBindings(explanation, lines, background, screen));
  return 0;
}

}  // namespace

const CommandInfo kExplainCommand = {
    .name = "explain",
    .usage = "FILE [--as SPEC]",
    .summary = "Show what each name means, without running",
    .details =
        "Under each line: the declaration that each name means, and for each function,\n"
        "its free variables and how it reaches them.",
    .make = makeCommand<ExplainCommand>,
};

}  // namespace paralox::cli
