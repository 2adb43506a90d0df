#include "paralox/tools/cli/arguments/shell_completion.hpp"

#include <algorithm>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/cli/arguments/arguments.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::cli {
namespace {

class Offers {
 public:
  explicit Offers(std::string typed) : typed_(std::move(typed)) {}

  void addCommands() {
    for (const CommandInfo* command : kCommands) add(std::string(command->name), command->summary);
  }

  /// Read from the table in a command's help, where each row has a usage, two spaces and a description.
  void addActions(std::string_view details) {
    for (const std::string_view line : lab::splitLines(details.substr(0, details.find("\n\n")))) {
      if (line.find_first_not_of(' ') == 2)
        add(lab::splitWords(line).front(),
            lab::trimmed(line.substr(std::min(line.find("  ", 2), line.size()))));
    }
  }

  void addOptions(const std::vector<OptionInfo>& options) {
    for (const OptionInfo& option : options) add(option.names.back(), option.help);
  }

  /// `start` is what the word has before the value: nothing, or the option's name and `=`.
  void addValues(const OptionInfo& option, const std::string& start) {
    for (const std::string& choice : option.choices) add(start + choice, "");
    if (option.kind == "SPEC") addSpecs(start);
    if (option.kind == "RULE") addRules(start);
    if (option.kind == "FILE" || option.kind == "PATH") addFiles();
  }

  void addSpecs(const std::string& start) {
    const std::size_t comma = typed_.rfind(',');
    if (comma != std::string::npos) return addSettings(start, comma);
    for (const auto& model : catalog_.models()) {
      add(start + model->name, model->meaning);
      for (const Preset& preset : model->presets) add(start + preset.name, preset.meaning);
    }
    if (typed_.find_first_of("./") != std::string::npos || lines_.empty()) addFiles();
  }

  void addFiles() { files_ = true; }

  void add(const std::string& word, std::string_view description) {
    std::string line = word + "\t" + std::string(description.substr(0, description.find('\n'))) + "\n";
    if (word.starts_with(typed_) && ranges::count(lines_, line) == 0) lines_.push_back(std::move(line));
  }

  [[nodiscard]] std::string text() const {
    std::string text = files_ ? "files\n" : "words\n";
    for (const std::string& line : lines_) text += line;
    return text;
  }

 private:
  void addRules(const std::string& start) {
    for (const auto& model : catalog_.models()) {
      for (const Rule& rule : model->rules) add(start + rule.name, rule.question);
    }
  }

  void addSettings(const std::string& start, std::size_t comma) {
    try {
      const Variant variant = catalog_.parse(typed_.substr(start.size(), comma - start.size()));
      for (const Rule& rule : variant.model->rules) {
        for (const Choice& choice : rule.choices)
          add(typed_.substr(0, comma + 1) + rule.name + "=" + choice.name, choice.meaning);
      }
    } catch (const VariantError&) {
      return;  // A mistake or a file, so its rules are unknown.
    }
  }

  Catalog catalog_ = standardCatalog();
  std::string typed_;
  std::vector<std::string> lines_;
  bool files_ = false;
};

const OptionInfo* optionWithValue(const std::vector<OptionInfo>& options, const std::string& name) {
  const auto found = ranges::find_if(options, [&](const OptionInfo& option) {
    return !option.kind.empty() && ranges::count(option.names, name) > 0;
  });
  return found != options.end() ? &*found : nullptr;
}

}  // namespace

std::string completionsOf(std::vector<std::string> words) {
  if (words.empty()) words.emplace_back();
  const std::string& typed = words.back();
  const bool isFirst = words.size() == 1;
  const CommandInfo* named = isFirst ? nullptr : commandNamed(words.front());
  const CommandInfo& command = named != nullptr ? *named : kRunCommand;
  const std::vector<OptionInfo> options = optionsOf(command);
  const std::size_t equals = typed.find('=');

  Offers offers(typed);
  if (const OptionInfo* before = isFirst ? nullptr : optionWithValue(options, words[words.size() - 2])) {
    offers.addValues(*before, "");
  } else if (typed.starts_with('-') && equals != std::string::npos) {
    if (const OptionInfo* joined = optionWithValue(options, typed.substr(0, equals)))
      offers.addValues(*joined, typed.substr(0, equals + 1));
  } else if (typed.starts_with('-')) {
    offers.addOptions(options);
    if (isFirst) offers.add("--version", "Give the version");
  } else if (isFirst || words.front() == "help") {
    offers.addCommands();
    if (isFirst && !typed.empty()) offers.addFiles();
  } else if (words.size() == 2 && command.details.starts_with("Actions:\n")) {
    offers.addActions(command.details);
  } else if (command.operandsAreSpecs) {
    offers.addSpecs("");
  } else if (command.mostOperands > 0) {
    offers.addFiles();
  }
  return offers.text();
}

}  // namespace paralox::cli
