#include <unistd.h>

#include <charconv>

#include "paralox/tools/api/trace.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/render/source_text.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::cli {
namespace {

/// Reads `7` or `7-12`.
lab::TraceFilter::Lines linesIn(const std::string& text, std::uint32_t lineCount) {
  const char* const end = text.data() + text.size();
  lab::TraceFilter::Lines lines{0, 0};
  std::from_chars_result read = std::from_chars(text.data(), end, lines.first);
  lines.last = lines.first;
  if (read.ptr != end && *read.ptr == '-') read = std::from_chars(read.ptr + 1, end, lines.last);
  if (read.ec != std::errc() || read.ptr != end || lines.first == 0 || lines.last < lines.first)
    refuse("--line takes a line such as 7 or a range such as 7-12, and '" + text + "' is neither.");
  if (lines.first > lineCount)
    refuse("--line " + text + " is past the end: the program has " + lab::counted(lineCount, "line") + ".");
  return lines;
}

class TraceCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.oneSpec();
    options.list("--line", "N[-M]", lines_, "Only what happens on these lines; repeat it");
    options.list("--name", "NAME", filter_.names, "Only look-ups of this name; repeat it");
    options.flag("--variables", filter_.variables, "Also show which declaration each variable means");
    options.flag("--returns", filter_.returns, "Also show what each call gives");
    options.flag("--functions", filter_.functions, "Also show each closure made and method added");
    options.choice(
        "--format", "FORMAT", {"text", "json"}, [this](std::size_t index) { json_ = index == 1; },
        "text (default), or json: one object a line");
    options.machine(lab::kWatchedLimits);
  }
  int run(Console& console) override;

 private:
  std::vector<std::string> lines_;
  lab::TraceFilter filter_;
  bool json_ = false;
};

int TraceCommand::run(Console& console) {
  const Variant variant = lab::parseVariants(request.catalog, request.specs).front();
  const std::string source = readProgram(request.operands.front());
  const auto importer = FileImporter::forProgram(request.operands.front());
  for (const std::string& text : lines_)
    filter_.lines.push_back(linesIn(text, lab::SourceText(source).lineCount()));

  const auto screen = json_ ? std::nullopt : std::optional(screenOf(STDOUT_FILENO));
  const Outcome outcome =
      api::trace({variant, source, filter_, screen, request.limits(lab::kWatchedLimits, importer)}, console);
  console.report(outcome, source);
  return outcome.exitStatus();
}

}  // namespace

const CommandInfo kTraceCommand = {
    .name = "trace",
    .usage = "FILE [--as SPEC]",
    .summary = "Run it, and explain each look-up",
    .details =
        "For each read, write and call: where the name was sought, what ran with which\n"
        "'this', and the rule that decided. » marks what the program prints, and ! what\n"
        "it prints to standard error. The exit status is that of 'paralox run'.",
    .make = makeCommand<TraceCommand>,
};

}  // namespace paralox::cli
