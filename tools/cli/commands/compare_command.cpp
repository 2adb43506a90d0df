#include <unistd.h>

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/api/survey.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/commands/report_format.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/files/program_search.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/real_languages.hpp"
#include "paralox/tools/lab/survey/survey_csv.hpp"
#include "paralox/tools/lab/survey/survey_json.hpp"
#include "paralox/tools/lab/survey/survey_view.hpp"

namespace paralox::cli {
namespace {

class CompareCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.specs("A column; repeat it (default: the three models)");
    options.labels(sweep_.labels, "A name for the column of the --as before it");
    options.flag("--all", sweep_.allPresets, "Every preset, with those that agree in one column");
    options.list("--vary", "RULE", sweep_.rules, "A column for each value of this rule; repeatable");
    options.flag("--keep-going", keepGoing_, "After an error, run the next top-level statement");
    addFormatOption(options, format_);
    options.flag("--exit-code", exitCode_, "Exit with 1 if the variants differ");
    options.flag("--cost", costs_, "Also show what each run cost");
    options.flag("--show-code", showCode_, "Also show it in each preset's language");
    options.flag("--no-helpers", noHelpers_, "Show that code without its helpers");
    options.flag("--real", real_, "Add a column from each preset's real language");
    options.count("--real-seconds", realSeconds_, "How long a real language may run (default 10)");
    options.full();
    options.machine(kRecordedLimits);
  }
  int run(Console& console) override;

 private:
  using Format = ReportFormat;

  [[nodiscard]] std::string render(const lab::Survey& survey) const {
    const lab::ViewOptions view{request.full, sweep_.allPresets, costs_, showCode_};
    if (format_ == Format::Table) return lab::renderSurvey(survey, view, screenOf(STDOUT_FILENO));
    if (format_ == Format::Json) return lab::renderSurveyJson(survey, view);
    if (format_ == Format::Csv) return lab::renderSurveyCsv(survey, view);
    return renderPage(lab::surveyDocument(survey, view), format_);
  }

  [[nodiscard]] lab::RealOptions realOptions(const lab::Lineup& lineup, const lab::Limits& limits) const;

  lab::Sweep sweep_;
  Format format_ = Format::Table;
  bool keepGoing_ = false;
  bool exitCode_ = false;
  bool costs_ = false;
  bool showCode_ = false;
  bool noHelpers_ = false;
  bool real_ = false;
  std::optional<std::uint64_t> realSeconds_;
};

lab::RealOptions CompareCommand::realOptions(const lab::Lineup& lineup, const lab::Limits& limits) const {
  if ((real_ || showCode_) && lab::languagesOf(lineup.variants).empty()) {
    refuse(std::string(real_ ? "--real" : "--show-code") +
           " needs a preset that stands for a language, such as --as javascript.");
  }
  if (noHelpers_ && !showCode_) refuse("--no-helpers needs --show-code.");
  const lab::Helpers helpers = noHelpers_ ? lab::Helpers::LeftOut : lab::Helpers::Kept;
  if (!real_) return {showCode_, {}, helpers};
  if (keepGoing_) refuse("--real can't be used with --keep-going, as a real language stops at an error.");
  constexpr std::uint64_t kDay = 86'400;
  const std::uint64_t seconds = realSeconds_.value_or(kRealTime.count());
  if (seconds == 0 || seconds > kDay) refuse("--real-seconds must be from 1 to 86400.");
  return {showCode_, realRunner(std::chrono::seconds(seconds), limits.maxOutput), helpers};
}

int CompareCommand::run(Console& console) {
  sweep_.specs = request.specs;
  lab::Lineup lineup = lab::lineUp(request.catalog, sweep_);
  const std::vector<std::string> files = findPrograms(request.operands, {}, request.specs);
  const bool isMatrix = files.size() > 1 || files != request.operands;
  auto importer = FileImporter::forProgram({});  // Of the program whose turn it is.
  lab::Limits limits = request.limits(kRecordedLimits, importer);
  limits.run.keepGoing = keepGoing_;
  limits.run.countLookUps = costs_;
  const lab::RealOptions real = realOptions(lineup, limits);

  std::string source;
  const auto read = [&](const std::string& file) -> std::optional<std::string> {
    try {
      importer = FileImporter::forProgram(file);
      return source = readProgram(file);
    } catch (const CommandError& unreadable) {
      if (!isMatrix) throw;
      console.complain(unreadable.what());
      return std::nullopt;
    }
  };
  const lab::Survey survey =
      api::survey(request.catalog, {.lineup = std::move(lineup),
                                    .paths = files,
                                    .read = read,
                                    .input = lab::SharedInput([&] { return console.readLine(); }),
                                    .limits = limits,
                                    .blame = {.everyPair = request.full || format_ == Format::Json,
                                              .findPartings = !isMatrix || format_ != Format::Table},
                                    .isMatrix = isMatrix,
                                    .real = real});

  if (!isMatrix && survey.reports.front().comparison.refusedByAll()) {
    const Outcome& refusal = survey.reports.front().comparison.columns.front().outcome;
    if (format_ != Format::Table) console.write(render(survey));
    console.report(refusal, source);
    return refusal.exitStatus();
  }
  console.write(render(survey));
  if (survey.reports.size() < files.size()) return kUnreadable;
  return exitCode_ && ranges::any_of(survey.reports, &lab::Report::differs) ? kVariantsDiffer : 0;
}

}  // namespace

const CommandInfo kCompareCommand = {
    .name = "compare",
    .usage = "PATH... [--as SPEC]...",
    .summary = "Run it under several variants, side by side",
    .details =
        "Each row is one visit to a line that printed. ≠ marks a row that differs, and\n"
        "· a variant that printed nothing there. Every column gets the same input.\n"
        "Below the table: where the runs part, and which rules decide.\n"
        "A folder, or several files, give a matrix of programs by variants.",
    .mostOperands = kAny,
    .mostSpecs = kAny,
    .make = makeCommand<CompareCommand>,
};

}  // namespace paralox::cli
