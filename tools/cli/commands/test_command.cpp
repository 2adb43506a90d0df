#include <unistd.h>

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find_if_not.hpp>

#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/files/program_search.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/cli/models/model_files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/file_jobs.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"
#include "paralox/tools/lab/testing/expectation_update.hpp"
#include "paralox/tools/lab/testing/verdict_formats.hpp"
#include "paralox/tools/lab/testing/verdict_view.hpp"

namespace paralox::cli {
namespace {

using Verdicts = lab::FileVerdicts;

Verdicts testFile(const std::string& file, const Request& request, bool update) {
  const std::string source = readProgram(file);
  const auto importer = FileImporter::forProgram(file);
  const lab::Limits limits = request.limits(kRecordedLimits, importer);
  const auto verdictsUnder = [&](const std::vector<std::string>& given) {
    const auto [catalog, specs] = settingForTest(file, source, request.catalog, given);
    return lab::testProgram(source, catalog, specs, limits);
  };
  Verdicts result{file, {}};
  if (request.specs.empty()) result.verdicts = verdictsUnder({});
  // One at a time, since two builds of a plug-in go by one name in the comments.
  for (const std::string& spec : request.specs)
    result.verdicts.emplace_back(verdictsUnder({spec}).front()).variant = spec;
  if (!update || ranges::all_of(result.verdicts, &lab::Verdict::passed)) return result;
  try {
    const auto [catalog, specs] = settingForTest(file, source, request.catalog, request.specs);
    const lab::Update updated = lab::withUpdatedExpectations(source, catalog, specs, limits);
    if (!updated.source) {
      ranges::find_if_not(result.verdicts, &lab::Verdict::passed)
          ->mismatches.push_back({lab::Mismatch::Side::Actual, 0, "not updated", updated.obstacle});
      return result;
    }
    saveFile(file, *updated.source);
  } catch (const VariantError&) {
    return result;  // Its verdicts already say so.
  }
  result.updated = true;
  for (lab::Verdict& verdict : result.verdicts) verdict.mismatches.clear();
  return result;
}

class TestCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.specs("Test under this variant, not the file's; repeatable");
    options.list("--exclude", "TEXT", excluded_, "Skip paths in a folder that hold this; repeatable");
    options.count("--jobs", jobs_, "Files to test at once (default: one a processor)");
    options.flag("-v,--verbose", verbose_, "Also list the runs that pass");
    options.choice(
        "--format", "FORMAT", {"text", "junit", "json"},
        [this](std::size_t index) { format_ = static_cast<Format>(index); }, "text (default), junit or json");
    options.flag("--update", update_, "Rewrite the expectations of the files that fail");
    options.machine(kRecordedLimits);
  }
  int run(Console& console) override;

 private:
  enum class Format { Text, Junit, Json };

  Format format_ = Format::Text;
  bool update_ = false;
  std::vector<std::string> excluded_;
  std::optional<std::uint64_t> jobs_;
  bool verbose_ = false;
};

int TestCommand::run(Console& console) {
  // A mistyped --as is one usage error, not a failure a file.
  lab::parseVariants(request.catalog, request.specs);
  const std::vector<std::string> files = findPrograms(request.operands, excluded_, request.specs);
  if (update_ && ranges::count(files, "-") > 0) refuse("--update can't rewrite standard input.");

  const lab::Screen screen = screenOf(STDOUT_FILENO);
  std::size_t passed = 0;
  std::size_t failed = 0;
  FileJobs<Verdicts> jobs(files, jobs_.value_or(0),
                          [&](const std::string& file) { return testFile(file, request, update_); });
  std::vector<Verdicts> results;
  for (std::size_t index = 0; index < files.size() && console.outputError() == 0; ++index) {
    const std::string& file = files[index];
    Verdicts& result = results.emplace_back(Verdicts{file, {}});
    try {
      result = jobs.await(index, console);
    } catch (const CommandError& problem) {
      console.complain(problem.what());
      result.verdicts = {{"file", {{lab::Mismatch::Side::Actual, 0, "error", problem.what()}}}};
      ++failed;
      continue;
    }
    const bool inText = format_ == Format::Text;
    if (inText && result.updated)
      console.write(screen.paint(lab::Tone::Notable, "updated") + " " + lab::visible(file) + "\n");
    for (const lab::Verdict& verdict : result.verdicts) {
      ++(verdict.passed() ? passed : failed);
      if (inText && (verbose_ || !verdict.passed())) console.write(lab::renderVerdict(file, verdict, screen));
    }
  }
  const std::string totals = std::to_string(passed) + " passed, " + std::to_string(failed) + " failed";
  if (format_ == Format::Junit) console.write(lab::renderJunit(results));
  if (format_ == Format::Json) console.write(lab::renderVerdictsJson(results));
  if (format_ == Format::Text)
    console.write(screen.paint(failed == 0 ? lab::Tone::Good : lab::Tone::Bad, totals) + "\n");
  return failed == 0 ? 0 : kTestsFailed;
}

}  // namespace

const CommandInfo kTestCommand = {
    .name = "test",
    .usage = "PATH... [--as SPEC]...",
    .summary = "Check programs against their expect comments",
    .details =
        "A PATH is a file, or a folder to search for .lox files. Exits 1 on a failure.\n\n"
        "  // variants: classes lua           the variants to test (default classes)\n"
        "  // expect: 42                      the next line of output\n"
        "  // expect[lua]: 42                 the same, under the variants listed\n"
        "  // expect runtime error: MESSAGE   on the line that fails\n"
        "  // expect compile error: MESSAGE   how the first compile error ends",
    .mostOperands = kAny,
    .mostSpecs = kAny,
    .make = makeCommand<TestCommand>,
};

}  // namespace paralox::cli
