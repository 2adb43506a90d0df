#include <unistd.h>

#include "commands.hpp"
#include "files.hpp"
#include "paralox/tools/lab/catalog.hpp"
#include "paralox/tools/lab/comparison_view.hpp"

namespace paralox::cli {
namespace {

class CompareCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.specs("A column; repeat it (default: the three models)");
    options.full();
    options.machine(kRecordedLimits);
  }
  int run(Console& console) override;
};

int CompareCommand::run(Console& console) {
  const Catalog catalog = lab::standardCatalog();
  const auto variants =
      lab::parseVariants(catalog, request.specs.empty() ? lab::modelNames(catalog) : request.specs);
  const std::string source = readProgram(request.operands.front());
  lab::SharedInput input([&] { return console.readLine(); });
  const lab::Comparison comparison = lab::compare(variants, source, request.limits(kRecordedLimits), input);

  if (comparison.refusedByAll()) {
    const Outcome& first = comparison.columns.front().outcome;
    console.report(first, source);
    return first.exitStatus();
  }
  const lab::SourceText lines(source);
  const lab::Screen screen = screenOf(STDOUT_FILENO);
  const std::string table = lab::renderTable(comparison, {screen, &lines, request.full});
  console.write(table + (table.empty() ? "" : "\n") + lab::renderSummary(comparison, screen));
  return 0;
}

}  // namespace

const CommandInfo kCompareCommand = {
    .name = "compare",
    .usage = "FILE [--as SPEC]...",
    .summary = "Run it under several variants, side by side",
    .details =
        "Each row is one visit to a line that printed. ≠ marks a row that differs, and\n"
        "· a variant that printed nothing there. Every column gets the same input.",
    .mostSpecs = kAny,
    .make = makeCommand<CompareCommand>,
};

}  // namespace paralox::cli
