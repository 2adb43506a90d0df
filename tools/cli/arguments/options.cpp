#include "paralox/tools/cli/arguments/options.hpp"

#include <CLI/CLI.hpp>
#include <array>
#include <charconv>
#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/translate/translate.hpp"

namespace paralox::cli {
namespace {

std::optional<std::uint64_t> wholeNumber(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Reads a size such as `64K`, in bytes. Gives 0 if the text is no size.
std::size_t bytesIn(std::string size) {
  try {
    const bool valid = !size.starts_with('-') && CLI::AsSizeValue(/*kb_is_1000=*/false)(size).empty();
    return valid ? wholeNumber(size).value_or(0) : 0;
  } catch (const CLI::ValidationError&) {
    return 0;
  }
}

}  // namespace

void Options::flag(const std::string& name, bool& target, const std::string& help) {
  app_.add_flag(name, target, help);
}

void Options::value(const std::string& name, const std::string& kind,
                    const std::function<void(const std::string&)>& read, const std::string& help) {
  app_.add_option_function<std::string>(name, read, help)->type_name(kind);
}

void Options::list(const std::string& name, const std::string& kind, std::vector<std::string>& target,
                   const std::string& help) {
  app_.add_option(name, target, help)->type_name(kind)->allow_extra_args(false)->take_all();
}

void Options::choice(const std::string& name, const std::string& kind, const std::vector<std::string>& words,
                     const std::function<void(std::size_t)>& choose, const std::string& help) {
  const auto read = [name, words, choose](const std::string& word) {
    const auto found = ranges::find(words, word);
    if (found == words.end()) {
      const lab::Language* language = lab::languageKnownAs(word);
      refuse(name + " takes " + lab::listed(words, "or") + ", and not '" + word + "'." +
             lab::suggestionFor(language != nullptr ? language->name : word, words));
    }
    choose(static_cast<std::size_t>(found - words.begin()));
  };
  value(name, kind, read, help);
  choices_[name] = words;
}

void Options::count(const std::string& name, std::optional<std::uint64_t>& target, const std::string& help) {
  const auto read = [name, &target](const std::string& text) {
    target = wholeNumber(text);
    if (!target) refuse(name + " takes a whole number, and '" + text + "' is not one.");
  };
  value(name, "N", read, help);
}

void Options::size(const std::string& name, std::optional<std::size_t>& target, std::size_t byDefault,
                   const std::string& help) {
  const auto read = [name, &target](const std::string& text) {
    target = bytesIn(text);
    if (*target == 0)
      refuse(name + " takes a whole number of bytes, such as 500K, 64M or 2G, and '" + text +
             "' is not one.");
  };
  value(name, "SIZE", read, help + " (default " + lab::sizeText(byDefault) + ")");
}

void Options::specs(const std::string& help) { list("--as", "SPEC", request_.specs, help); }

void Options::labels(std::map<std::size_t, std::string>& target, const std::string& help) {
  // It takes the texts as they were typed. CLI11's own conversion gives a meaning to some, such as `{}`.
  const auto read = [&app = app_, &target](const CLI::results_t& /*converted*/) {
    std::size_t specs = 0;
    for (const CLI::Option* option : app.parse_order()) {
      if (option->get_name() == "--as") ++specs;
      if (option->get_name() != "--label") continue;
      const std::string& text = option->results().at(target.size());
      if (specs == 0 || !target.emplace(specs - 1, text).second)
        refuse("--label '" + text + "' needs an --as of its own before it, as in: --as python --label Mine");
    }
    return true;
  };
  app_.add_option("--label", CLI::callback_t(read), help)->type_name("TEXT")->take_all();
}

void Options::oneSpec() { specs("The variant (default classes); see 'paralox variants'"); }

void Options::full() { flag("--full", request_.full, "Abridge neither long loops nor long cells"); }

void Options::machine(const lab::Limits& defaults) {
  const auto setCache = [&cache = request_.cache](std::size_t index) {
    cache = std::array{CacheMode::Off, CacheMode::Mono, CacheMode::Poly}[index];
  };
  choice("--cache", "MODE", {"off", "mono", "poly"}, setCache, "Site caches: off, mono or poly (default)");
  const auto setNative = [&native = request_.native](std::size_t index) {
    native = std::array{NativeMode::On, NativeMode::Off, NativeMode::Eager}[index];
  };
  choice("--native", "MODE", {"on", "off", "eager"}, setNative,
         "Machine code: on (for hot code; default), off or eager");
  flag("--gc-stress", request_.gcStress, "Collect garbage at every chance");
  count("--max-steps", request_.maxSteps,
        "Limit on loop turns and calls; 0 is none\n(default " + lab::grouped(defaults.run.maxSteps) + ")");
  size("--max-memory", request_.maxMemory, defaults.run.maxMemory, "Limit on live data");
  if (defaults.maxOutput == 0) return;
  size("--max-output", request_.maxOutput, defaults.maxOutput, "Limit on what one variant prints");
}

std::vector<OptionInfo> Options::declared() const {
  std::vector<OptionInfo> all;
  for (const CLI::Option* option : app_.get_options()) {
    OptionInfo info{
        {}, option->get_expected_max() > 0 ? option->get_type_name() : "", option->get_description(), {}};
    for (const std::string& name : option->get_snames()) info.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) info.names.push_back("--" + name);
    if (const auto words = choices_.find(option->get_name()); words != choices_.end())
      info.choices = words->second;
    all.push_back(std::move(info));
  }
  return all;
}

}  // namespace paralox::cli
