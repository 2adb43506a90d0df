#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <memory>
#include <range/v3/algorithm/all_of.hpp>

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/models/model_files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/interrupts.hpp"
#include "paralox/tools/cli/system/line_editor.hpp"
#include "paralox/tools/lab/compare/comparison_view.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/repl/dialogue.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::cli {
namespace {

constexpr std::string_view kHelp =
    "Enter a statement, or an expression to see its value. An unfinished entry goes\n"
    "on over more lines, and a blank line stands in for its last semicolon.\n\n"
    "  :load FILE        Run a file here, and keep its globals\n"
    "  :reset [SPEC]...  Start afresh, under these variants if any are given\n"
    "  :help             Show this\n"
    "  :quit             Leave, as Ctrl-D does\n\n"
    "  Tab               Complete a name\n"
    "  Up, Down, Ctrl-R  Recall earlier entries\n"
    "  Ctrl-C            Stop the running entry, or drop the one being typed\n";

class Repl {
 public:
  Repl(const Request& request, Console& console) : request_(request), console_(console) {
    if (isTerminal(STDIN_FILENO) && isTerminal(STDOUT_FILENO)) {
      editor_.emplace(
          console, [this](std::string_view typed) { return lab::complete(typed, dialogue_->knownNames()); });
    }
    start(request.catalog, request.specs);
  }

  int run() {
    while (!exitStatus_ && console_.outputError() == 0) {
      try {
        const std::optional<std::string> line =
            editor_ ? editor_->readLine(pending_.empty() ? "lox> " : "...> ") : console_.readLine();
        interrupts_.take();
        line ? accept(*line) : finish();
      } catch (const Halt& halt) {
        if (halt.cause != HaltCause::Interrupt) throw CommandError(kUnreadable, halt.what());
        if (!isTerminal(STDIN_FILENO)) endBySignal(SIGINT);
        interrupts_.take();
        pending_.take();
      }
    }
    return exitStatus_.value_or(0);
  }

 private:
  void start(const Catalog& catalog, const std::vector<std::string>& specs) {
    const std::vector<Variant> variants = lab::parseVariants(catalog, specs);
    const lab::Limits limits =
        request_.limits(variants.size() == 1 ? kLiveLimits : kRecordedLimits, importer_);
    dialogue_ = std::make_unique<lab::Dialogue>(variants, console_, limits);
    specs_.clear();
    for (const Variant& variant : variants) specs_.push_back(variant.spec);
    if (!editor_) return;
    const std::string greeting =
        "Paralox " PARALOX_VERSION " under " + lab::listed(specs_) + ". Enter :help for help.";
    console_.write(lab::renderParagraph(greeting, screenOf(STDOUT_FILENO), lab::Tone::Faint));
  }

  void accept(std::string_view line) {
    if (line.ends_with('\n')) line.remove_suffix(1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (pending_.endsBefore(line)) evaluate(pending_.take());
    const std::string command(pending_.empty() ? lab::trimmed(normalizeSource(line)) : "");
    const bool isCommand = command.starts_with(':');
    const std::optional<std::string> entry =
        isCommand ? command : pending_.add(line, request_.limits(kLiveLimits).run.maxMemory);
    if (!entry) return;
    if (editor_) editor_->remember(*entry);
    try {
      isCommand ? obey(*entry) : evaluate(*entry);
    } catch (const CommandError& error) {
      console_.complain(error.what());
    } catch (const VariantError& error) {
      console_.complain(error.what());
    }
  }

  void finish() {
    if (editor_) console_.write("\n");
    if (!pending_.empty()) evaluate(pending_.take());
    exitStatus_ = exitStatus_.value_or(0);
  }

  void obey(const std::string& line) {
    const std::string command = lab::splitWords(line).front();
    const std::string rest(lab::trimmed(line.substr(command.size())));
    if (command == ":help") {
      console_.write(kHelp);
    } else if (command == ":quit" || command == ":q") {
      exitStatus_ = 0;
    } else if (command == ":reset") {
      start(rereadingScripts(request_.catalog), rest.empty() ? specs_ : lab::splitWords(rest));
    } else if (command == ":load") {
      if (rest.empty() || rest == "-") throw CommandError(kBadUsage, ":load needs the name of a file.");
      const std::string source = readProgram(rest);
      const FileImporter forEntries = std::exchange(importer_, FileImporter::forProgram(rest));
      evaluate(source);
      importer_ = forEntries;
    } else {
      throw CommandError(kBadUsage, "There is no command '" + command + "'." +
                                        lab::suggestionFor(command, {":help", ":load", ":quit", ":reset"}) +
                                        " :help lists them.");
    }
  }

  void evaluate(const std::string& entry) {
    running_ = dialogue_.get();
    std::vector<lab::Transcript> runs = dialogue_->evaluate(entry);
    running_ = nullptr;
    if (interrupts_.take() != 0 && editor_) console_.write("\n");  // To end the line on which ^C stands.

    const Outcome& first = runs.front().outcome;
    const auto exitsToo = [](const lab::Transcript& run) { return run.outcome.exitRequest.has_value(); };
    if (ranges::all_of(runs, exitsToo)) exitStatus_ = first.exitStatus();
    if (runs.size() == 1) {
      show(first, entry);
    } else {
      show(lab::sideBySide(std::move(runs)), entry);
    }
  }

  void show(const Outcome& outcome, const std::string& entry) {
    if (outcome.value) console_.write(screenOf(STDOUT_FILENO).paint(lab::Tone::Name, *outcome.value) + "\n");
    // A frame inside a call may belong to an earlier entry, so this one's text can't show it.
    const bool failedInCall = outcome.failure && outcome.failure->trace.size() > 1;
    console_.report(outcome, failedInCall ? "" : entry);
  }

  void show(const lab::Comparison& comparison, const std::string& entry) {
    if (comparison.refusedByAll()) return show(comparison.columns.front().outcome, entry);
    console_.write(lab::renderTable(comparison, {screenOf(STDOUT_FILENO), nullptr, request_.full}));
  }

  const Request& request_;
  Console& console_;
  std::vector<std::string> specs_;
  FileImporter importer_ = FileImporter::forProgram({});
  std::unique_ptr<lab::Dialogue> dialogue_;
  std::atomic<lab::Dialogue*> running_ = nullptr;
  Interrupts interrupts_{{SIGINT}, [this] {
                           if (lab::Dialogue* dialogue = running_) dialogue->interrupt();
                         }};
  std::optional<LineEditor> editor_;
  lab::EntryBuffer pending_{isTerminal(STDIN_FILENO) ? lab::EntryBuffer::Lines::Typed
                                                     : lab::EntryBuffer::Lines::Prepared};
  std::optional<int> exitStatus_;
};

class ReplCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.specs("A variant; repeat it for answers side by side");
    options.full();
    options.machine(kRecordedLimits);
  }
  int run(Console& console) override;
};

int ReplCommand::run(Console& console) { return Repl(request, console).run(); }

}  // namespace

const CommandInfo kReplCommand = {
    .name = "repl",
    .usage = "[--as SPEC]...",
    .summary = "Try entries one at a time",
    .details =
        "Enter :help for its keys and commands. Plain 'paralox' on a terminal starts it.\n"
        "The default limits above are for several variants. One has those of 'run'.",
    .fewestOperands = 0,
    .mostOperands = 0,
    .mostSpecs = kAny,
    .make = makeCommand<ReplCommand>,
};

}  // namespace paralox::cli
