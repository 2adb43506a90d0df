#include "paralox/tools/cli/arguments/arguments.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/reverse.hpp>

#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/arguments/man_page.hpp"
#include "paralox/tools/cli/arguments/shell_completion.hpp"
#include "paralox/tools/cli/models/model_files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/console.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/translate/translate.hpp"

namespace paralox::cli {
namespace {

std::string overview() {
  std::string text =
      "Paralox runs one Lox program under classes, prototypes and multimethods.\n\n"
      "Usage: paralox COMMAND [OPTIONS]\n\nCommands:\n";
  std::size_t width = 0;
  for (const CommandInfo* command : kCommands) width = std::max(width, usageOf(*command).size() + 2);
  for (const CommandInfo* command : kCommands) {
    text.append("  ").append(lab::padded(usageOf(*command), width)).append(command->summary).append("\n");
  }
  return text +
         "\nA SPEC is a model or preset, then any settings: prototypes,this=bound\n"
         "A model of your own is named by its file: ./traits.lox or ./libmine.so\n\n"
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
  for (const CommandInfo* command : kCommands) names.emplace_back(command->name);
  refuse("There is no command or file named '" + word + "'." + lab::suggestionFor(word, names) +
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
    for (const CLI::Option* option : app.get_options()) {
      // One that is given already is not what was meant, unless it can be repeated.
      if (option->count() == 0 || option->get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll)
        names.push_back(option->get_name());
    }
    const std::string typed = word.substr(0, word.find('='));
    std::erase(names, typed);
    refuseUsage(command, "'" + std::string(command.name) + "' has no option " + typed + "." +
                             lab::suggestionFor(typed, names));
  }
}

/// A language's other name, such as `js`, is too far from its preset's to pass for a slip.
void checkLanguageNames(const Request& request, const std::vector<std::string>& specs) {
  for (const std::string& spec : specs) {
    const std::string start = spec.substr(0, spec.find(','));
    const lab::Language* language = lab::languageKnownAs(start);
    if (language == nullptr) continue;
    bool exists = false;
    for (const auto& model : request.catalog.models()) {
      exists |=
          model->name == start || ranges::find(model->presets, start, &Preset::name) != model->presets.end();
    }
    if (exists) continue;
    refuse("Unknown model or preset '" + start + "'. Did you mean '" + std::string(language->name) +
           "'?\n'paralox variants' lists them.");
  }
}

void checkCounts(const CommandInfo& command, const Request& request) {
  const std::string name = "'" + std::string(command.name) + "'";
  if (request.operands.size() < command.fewestOperands)
    refuseUsage(command, name + " needs " + std::string(command.operands) + ".");
  if (request.operands.size() > command.mostOperands) {
    const std::string& first = request.operands.front();
    if (const CommandInfo* meant = commandNamed(first))
      refuseUsage(*meant, "Put '" + first + "' before its options.");
    std::string allowed(command.operands);
    if (allowed == "a file") allowed = command.mostOperands == 0 ? "no file" : "one file";
    refuseUsage(command, name + " takes " + allowed + ", so '" + request.operands[command.mostOperands] +
                             "' is one too many.");
  }
  if (request.specs.size() > command.mostSpecs) {
    refuseUsage(command, name + " takes one --as. Use 'paralox compare' for several.");
  }
}

}  // namespace

const CommandInfo* commandNamed(std::string_view name) {
  const auto* found = ranges::find(kCommands, name, &CommandInfo::name);
  return found == kCommands.end() ? nullptr : *found;
}

std::string usageOf(const CommandInfo& command) {
  return std::string(command.name).append(" ").append(command.usage);
}

std::vector<OptionInfo> optionsOf(const CommandInfo& command) {
  const std::unique_ptr<Command> use = command.make();
  CLI::App app;
  Options options(app, use->request);
  use->addOptions(options);
  return options.declared();
}

std::unique_ptr<Command> parseArguments(std::vector<std::string> words, Console& console) {
  const std::string first = words.empty() ? "" : words.front();
  if (first == "--complete" || first == "--man") {
    console.write(first == "--man" ? manPage() : completionsOf({words.begin() + 1, words.end()}));
    return nullptr;
  }
  if (first == "help" && words.size() > 1) {
    if (commandNamed(words[1]) == nullptr) refuseCommand(words[1]);
    return parseArguments({words[1], "--help"}, console);
  }
  if (first == "help" || first == "--help" || first == "-h" || first == "--version") {
    console.write(first == "--version" ? "paralox " PARALOX_VERSION "\n" : overview());
    return nullptr;
  }

  const CommandInfo* named = commandNamed(first);
  if (named != nullptr) {
    words.erase(words.begin());
  } else if (!words.empty() && !mayBeFile(first)) {
    refuseCommand(first);
  }
  const CommandInfo* command = named != nullptr ? named : &kRunCommand;

  // Only the chosen command's options are built, since start-up time counts for small scripts.
  std::unique_ptr<Command> use = command->make();
  Request& request = use->request;
  CLI::App app;
  app.allow_extras();
  app.option_defaults()->take_last();
  app.add_option("operands", request.operands)->take_all();
  Options options(app, request);
  use->addOptions(options);
  try {
    ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    console.write(helpFor(*command, app));
    return nullptr;
  } catch (const CLI::ParseError& error) {
    refuseUsage(*command, error.what());
  }
  checkOptions(*command, app);

  if (named == nullptr && request.operands.empty()) {
    if (isTerminal(STDIN_FILENO)) {
      std::unique_ptr<Command> repl = kReplCommand.make();
      repl->request = request;
      repl->request.catalog = commandLineCatalog(request.specs);
      return repl;
    }
    request.operands = {"-"};
  }
  checkCounts(*command, request);
  const std::vector<std::string>& specs = command->operandsAreSpecs ? request.operands : request.specs;
  request.catalog = commandLineCatalog(specs);
  checkLanguageNames(request, specs);
  return use;
}

}  // namespace paralox::cli
