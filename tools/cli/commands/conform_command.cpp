#include <unistd.h>

#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/files/data_folder.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/files/program_search.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/file_jobs.hpp"
#include "paralox/tools/lab/testing/conformance_view.hpp"

namespace paralox::cli {
namespace {

class ConformCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.value(
        "--corpus", "PATH", [this](const std::string& path) { corpus_ = path; },
        "Use these programs, and not those that ship");
    options.count("--jobs", jobs_, "Files to run at once (default: one a processor)");
    options.flag("--exit-code", exitCode_, "Also exit with 1 if it departs from its base");
    options.flag("--full", request.full, "Show every row that differs, in every run");
  }
  int run(Console& console) override;

 private:
  std::optional<std::string> corpus_;
  std::optional<std::uint64_t> jobs_;
  bool exitCode_ = false;
};

int ConformCommand::run(Console& console) {
  const lab::ConformanceCheck check(request.catalog, request.operands.front());
  const std::string corpus = corpus_ ? *corpus_ : dataFolder("corpus").string();
  const std::vector<std::string> files = findPrograms({corpus}, {}, request.operands);

  const lab::Screen screen = screenOf(STDOUT_FILENO);
  FileJobs<lab::Conformance> jobs(files, jobs_.value_or(0), [&](const std::string& file) {
    const auto importer = FileImporter::forProgram(file);
    return check.run(readProgram(file), request.limits(kRecordedLimits, importer));
  });
  lab::ConformanceTotals totals;
  bool allRead = true;
  for (std::size_t index = 0; index < files.size() && console.outputError() == 0; ++index) {
    try {
      const lab::Conformance found = jobs.await(index, console);
      totals.add(found);
      console.write(lab::renderConformance(files[index], found, screen, request.full));
    } catch (const CommandError& unreadable) {
      console.complain(unreadable.what());
      allRead = false;
    }
  }
  if (totals.programs == 0 && !allRead) return kUnreadable;
  if (totals.programs == 0 && console.outputError() == 0) {
    throw CommandError(kUnreadable, "No program in " + corpus + " lists a variant of " + check.family() +
                                        " in its '// variants:' line.");
  }
  console.write(lab::renderTotals(check, totals, screen));
  if (!allRead) return kUnreadable;
  return totals.unsteady > 0 || (exitCode_ && totals.departing > 0) ? kTestsFailed : 0;
}

}  // namespace

const CommandInfo kConformCommand = {
    .name = "conform",
    .usage = "SPEC",
    .summary = "Check your own model against the shared corpus",
    .details =
        "SPEC is usually a model's file, such as ./traits.lox or ./libmine.so. It shows\n"
        "where that departs from its base, which may be just what you meant. It exits\n"
        "with 1 if the caches or the collector change a result, which is always a fault.",
    .mostSpecs = 0,
    .make = makeCommand<ConformCommand>,
    .operands = "one variant",
    .operandsAreSpecs = true,
};

}  // namespace paralox::cli
