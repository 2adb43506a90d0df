#include "arguments.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "paralox/tools/lab/text.hpp"
#include "status.hpp"

namespace paralox::cli {
namespace {

constexpr std::size_t kAny = SIZE_MAX;

struct CommandInfo {
  std::string_view name;
  std::string_view usage;
  std::string_view summary;
  std::string_view details;
  std::size_t fewestOperands;
  std::size_t mostOperands;
  std::size_t mostSpecs;
  void (*addOptions)(CLI::App&, Request&);
  Command run;
};

[[noreturn]] void refuse(const std::string& message) { throw CommandError(kBadUsage, message); }

std::optional<std::uint64_t> wholeNumber(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// 0 if it is no size.
std::size_t bytesIn(std::string size) {
  try {
    const bool valid = !size.starts_with('-') && CLI::AsSizeValue(/*kb_is_1000=*/false)(size).empty();
    return valid ? wholeNumber(size).value_or(0) : 0;
  } catch (const CLI::ValidationError&) {
    return 0;
  }
}

template <typename Target>
void addCount(CLI::App& app, const std::string& name, Target& target, const std::string& help) {
  const auto read = [name, &target](const std::string& text) {
    const std::optional<std::uint64_t> count = wholeNumber(text);
    if (!count) refuse(name + " takes a whole number, and '" + text + "' is not one.");
    target = *count;
  };
  app.add_option_function<std::string>(name, read, help)->type_name("N");
}

void addSize(CLI::App& app, const std::string& name, std::optional<std::size_t>& target,
             std::size_t byDefault, const std::string& help) {
  const auto read = [name, &target](const std::string& text) {
    target = bytesIn(text);
    if (*target == 0) refuse(name + " takes a size such as 500K, 64M or 2G, and '" + text + "' is not one.");
  };
  app.add_option_function<std::string>(name, read, help + " (default " + lab::sizeText(byDefault) + ")")
      ->type_name("SIZE");
}

CacheMode cacheModeNamed(const std::string& name) {
  if (name == "off") return CacheMode::Off;
  if (name == "mono") return CacheMode::Mono;
  if (name == "poly") return CacheMode::Poly;
  refuse("--cache takes off, mono or poly, and not '" + name + "'." +
         suggestionFor(name, {"off", "mono", "poly"}));
}

void addSpecs(CLI::App& app, Request& request, const std::string& help) {
  app.add_option("--as", request.specs, help)->type_name("SPEC")->allow_extra_args(false)->take_all();
}

void addOneSpec(CLI::App& app, Request& request) {
  addSpecs(app, request, "The variant (default classes); see 'paralox variants'");
}

void addMachineOptions(CLI::App& app, Request& request, const lab::Limits& defaults) {
  const auto setCache = [&request](const std::string& name) { request.cache = cacheModeNamed(name); };
  app.add_option_function<std::string>("--cache", setCache, "Site caches: off, mono or poly (default)")
      ->type_name("MODE");
  app.add_flag("--gc-stress", request.gcStress, "Collect garbage at every chance");
  addCount(app, "--max-steps", request.maxSteps,
           "Limit on loop turns and calls; 0 is none\n(default " + lab::grouped(defaults.run.maxSteps) + ")");
  addSize(app, "--max-memory", request.maxMemory, defaults.run.maxMemory, "Limit on live data");
  if (defaults.maxOutput == 0) return;
  addSize(app, "--max-output", request.maxOutput, defaults.maxOutput, "Limit on what one variant prints");
}

void addRunOptions(CLI::App& app, Request& request) {
  addOneSpec(app, request);
  addMachineOptions(app, request, kLiveLimits);
}

void addFullOption(CLI::App& app, Request& request) {
  app.add_flag("--full", request.full, "Abridge neither long loops nor long cells");
}

void addCompareOptions(CLI::App& app, Request& request) {
  addSpecs(app, request, "A column; repeat it (default: the three models)");
  addFullOption(app, request);
  addMachineOptions(app, request, kRecordedLimits);
}

void addTestOptions(CLI::App& app, Request& request) {
  addSpecs(app, request, "Test under this variant, not the file's; repeatable");
  app.add_option("--exclude", request.excluded, "Skip paths in a folder that hold this; repeatable")
      ->type_name("TEXT")
      ->allow_extra_args(false)
      ->take_all();
  addCount(app, "--jobs", request.jobs, "Files to test at once (default: one a processor)");
  app.add_flag("-v,--verbose", request.verbose, "Also list the runs that pass");
  addMachineOptions(app, request, kRecordedLimits);
}

void addExplainOptions(CLI::App& app, Request& request) {
  addOneSpec(app, request);
  app.add_flag("--bytecode", request.bytecode, "Show each line's instructions instead");
}

void addReplOptions(CLI::App& app, Request& request) {
  addSpecs(app, request, "A variant; repeat it for answers side by side");
  addFullOption(app, request);
  addMachineOptions(app, request, kRecordedLimits);
}

void addNoOptions(CLI::App& /*app*/, Request& /*request*/) {}

constexpr std::array<CommandInfo, 6> kCommands = {{
    {"run", "FILE [--as SPEC]", "Run a program",
     "A FILE of - is standard input. 'paralox FILE' is short for 'paralox run FILE'.\n"
     "Exit status: 0, 64 for bad usage, 65 for compile errors, 66 for an unreadable\n"
     "file, 70 for a run-time error, 74 for unwritable output.",
     1, 1, 1, addRunOptions, runCommand},
    {"compare", "FILE [--as SPEC]...", "Run it under several variants, side by side",
     "Each row is one visit to a line that printed. ≠ marks a row that differs, and\n"
     "· a variant that printed nothing there. Every column gets the same input.",
     1, 1, kAny, addCompareOptions, compareCommand},
    {"explain", "FILE [--as SPEC]", "Show what each name means, without running",
     "Under each line: the declaration that each name means, and for each function,\n"
     "its free variables and how it reaches them.",
     1, 1, 1, addExplainOptions, explainCommand},
    {"repl", "[--as SPEC]...", "Try entries one at a time",
     "Enter :help for its keys and commands. Plain 'paralox' on a terminal starts it.\n"
     "The default limits above are for several variants. One has those of 'run'.",
     0, 0, kAny, addReplOptions, replCommand},
    {"test", "PATH... [--as SPEC]...", "Check programs against their // expect comments",
     "A PATH is a file, or a folder to search for .lox files. Exits 1 on a failure.\n\n"
     "  // variants: classes lua           the variants to test (default classes)\n"
     "  // expect: 42                      the next line of output\n"
     "  // expect[lua]: 42                 the same, under the variants listed\n"
     "  // expect runtime error: MESSAGE   on the line that fails\n"
     "  // expect compile error: MESSAGE   how the first compile error ends",
     1, kAny, kAny, addTestOptions, testCommand},
    {"variants", "[SPEC | RULE]...", "List the models, rules and presets",
     "With a SPEC, it shows that variant's settings. With a RULE, that rule's choices.", 0, kAny, 0,
     addNoOptions, variantsCommand},
}};

const CommandInfo* commandNamed(std::string_view name) {
  const auto* found = std::ranges::find(kCommands, name, &CommandInfo::name);
  return found == kCommands.end() ? nullptr : found;
}

std::string usageOf(const CommandInfo& command) {
  return std::string(command.name).append(" ").append(command.usage);
}

std::string overview() {
  std::string text =
      "Paralox runs one Lox program under classes, prototypes and multimethods.\n\n"
      "Usage: paralox COMMAND [OPTIONS]\n\nCommands:\n";
  for (const CommandInfo& command : kCommands) {
    text.append("  ").append(lab::padded(usageOf(command), 30)).append(command.summary).append("\n");
  }
  return text +
         "\nA SPEC is a model or preset, then any settings: prototypes,this=bound\n\n"
         "Examples:\n"
         "  paralox game.lox\n"
         "  paralox compare game.lox --as javascript --as ruby\n"
         "  paralox repl --as classes --as classes,scope=dynamic\n\n"
         "'paralox COMMAND --help' lists a command's options. --version gives the version.\n";
}

std::string helpFor(const CommandInfo& command, const CLI::App& app) {
  CLI::Formatter formatter;
  formatter.column_width(24);
  const auto options = app.get_options([](const CLI::Option* option) { return option->nonpositional(); });
  return std::string(command.summary) + ".\n\nUsage: paralox " + usageOf(command) + "\n" +
         formatter.make_group("Options", /*is_positional=*/false, options) + "\n" +
         std::string(command.details) + "\n";
}

[[noreturn]] void refuseCommand(const std::string& word) {
  std::vector<std::string> names = {"help"};
  for (const CommandInfo& command : kCommands) names.emplace_back(command.name);
  refuse("There is no command or file named '" + word + "'." + suggestionFor(word, names) +
         "\n'paralox --help' lists the commands.");
}

[[noreturn]] void refuseUsage(const CommandInfo& command, const std::string& problem) {
  refuse(problem + "\nUsage: paralox " + usageOf(command) + "   (--help lists the options)");
}

/// A word with no dot or slash that names no file was more likely meant as a command.
bool mayBeFile(const std::string& word) {
  return word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
         access(word.c_str(), F_OK) == 0 || access((word + ".lox").c_str(), F_OK) == 0;
}

void checkOptions(const CommandInfo& command, const CLI::App& app) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    std::vector<std::string> names = {"--version"};
    for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
    const std::string typed = word.substr(0, word.find('='));
    std::erase(names, typed);
    refuseUsage(command, "'" + std::string(command.name) + "' has no option " + typed + "." +
                             suggestionFor(typed, names));
  }
}

void checkCounts(const CommandInfo& command, const Request& request) {
  const std::string name = "'" + std::string(command.name) + "'";
  if (request.operands.size() < command.fewestOperands) refuseUsage(command, name + " needs a file.");
  if (request.operands.size() > command.mostOperands) {
    const std::string& first = request.operands.front();
    if (const CommandInfo* meant = commandNamed(first))
      refuseUsage(*meant, "Put '" + first + "' before its options.");
    refuseUsage(command, name + " takes " + (command.mostOperands == 0 ? "no file" : "one file") + ", so '" +
                             request.operands[command.mostOperands] + "' is one too many.");
  }
  if (request.specs.size() > command.mostSpecs) {
    refuseUsage(command, name + " takes one --as. Use 'paralox compare' for several.");
  }
}

}  // namespace

std::optional<Request> parseArguments(std::vector<std::string> words, Console& console) {
  const std::string first = words.empty() ? "" : words.front();
  if (first == "help" && words.size() > 1) {
    if (commandNamed(words[1]) == nullptr) refuseCommand(words[1]);
    return parseArguments({words[1], "--help"}, console);
  }
  if (first == "help" || first == "--help" || first == "-h" || first == "--version") {
    console.write(first == "--version" ? "paralox " PARALOX_VERSION "\n" : overview());
    return std::nullopt;
  }

  const CommandInfo* named = commandNamed(first);
  if (named != nullptr) {
    words.erase(words.begin());
  } else if (!words.empty() && !mayBeFile(first)) {
    refuseCommand(first);
  }
  const CommandInfo* command = named != nullptr ? named : commandNamed("run");

  // Only the chosen command's options are built, since start-up time counts for small scripts.
  Request request;
  CLI::App app;
  app.allow_extras();
  app.option_defaults()->take_last();
  app.add_option("operands", request.operands)->take_all();
  command->addOptions(app, request);
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    console.write(helpFor(*command, app));
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    refuseUsage(*command, error.what());
  }
  checkOptions(*command, app);

  if (named == nullptr && request.operands.empty()) {
    if (isTerminal(STDIN_FILENO)) {
      command = commandNamed("repl");
    } else {
      request.operands = {"-"};
    }
  }
  checkCounts(*command, request);
  request.command = command->run;
  return request;
}

}  // namespace paralox::cli
