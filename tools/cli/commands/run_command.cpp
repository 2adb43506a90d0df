#include <unistd.h>

#include <csignal>

#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/system/interrupts.hpp"
#include "paralox/tools/lab/explain/cost_view.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::cli {
namespace {

class RunCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.oneSpec();
    options.flag("--stats", stats_, "Afterwards, show its costs on standard error");
    options.machine(kLiveLimits);
  }
  int run(Console& console) override;

 private:
  bool stats_ = false;
};

int RunCommand::run(Console& console) {
  const Variant variant = lab::parseVariants(request.catalog, request.specs).front();
  const std::string source = readProgram(request.operands.front());
  const auto importer = FileImporter::forProgram(request.operands.front());
  RunOptions options = request.limits(kLiveLimits, importer).run;
  options.countLookUps = stats_;
  // The process is about to end, and taking a large heap apart piece by piece would only delay that.
  static Session* lasting = nullptr;
  Session& session = *(lasting = new Session(variant.semantics(), console, options));
  Interrupts interrupts({SIGINT, SIGTERM, SIGHUP}, [&] { session.interrupt(); });

  const Outcome outcome = session.run(source);
  console.report(outcome, source);
  if (stats_ && outcome.diagnostics.empty())
    console.writeError(lab::renderCosts(session.costs(), lab::SourceText(source), screenOf(STDERR_FILENO)));
  if (const int signal = interrupts.take()) endBySignal(signal);
  return outcome.exitStatus();
}

}  // namespace

const CommandInfo kRunCommand = {
    .name = "run",
    .usage = "FILE [--as SPEC]",
    .summary = "Run a program",
    .details =
        "A FILE of - is standard input. 'paralox FILE' is short for 'paralox run FILE'.\n"
        "Exit status: 0, 64 for bad usage, 65 for compile errors, 66 for an unreadable\n"
        "file, 70 for a run-time error, 74 for unwritable output.",
    .make = makeCommand<RunCommand>,
};

}  // namespace paralox::cli
