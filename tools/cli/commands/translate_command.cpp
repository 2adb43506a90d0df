#include <stdexcept>

#include "paralox/tools/api/translate.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

class TranslateCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    for (const lab::Language& language : lab::languages()) names_.emplace_back(language.name);
    options.choice(
        "--to", "LANGUAGE", names_, [this](std::size_t index) { asked_.language = names_[index]; },
        lab::listed(names_, "or"));
    options.value(
        "--unit", "NAME", [this](const std::string& name) { asked_.unit = name; },
        "The package or namespace, in Java, C# or C++");
    options.flag("--no-helpers", noHelpers_, "Leave out the helpers' definitions, as for a slide");
  }
  int run(Console& console) override;

 private:
  std::vector<std::string> names_;
  api::TranslateRequest asked_;
  bool noHelpers_ = false;
};

int TranslateCommand::run(Console& console) {
  if (asked_.language.empty()) refuse("'translate' needs --to, with " + lab::listed(names_, "or") + ".");
  asked_.source = readProgram(request.operands.front());
  if (noHelpers_) asked_.helpers = lab::Helpers::LeftOut;
  lab::Translation translation;
  try {
    translation = api::translate(asked_);
  } catch (const std::invalid_argument& mistake) {
    refuse(mistake.what());
  }
  if (translation.succeeded()) {
    console.write(translation.code);
    return 0;
  }
  Outcome refusal;
  refusal.diagnostics = std::move(translation.errors);
  if (const auto& cause = translation.refusal) {
    console.writeError(lab::visible("[line " + std::to_string(cause->line) +
                                    "] Can't translate: " + cause->reason + " " + cause->cure) +
                       "\n");
    return kNoTranslation;
  }
  console.report(refusal, asked_.source);
  return refusal.exitStatus();
}

}  // namespace

const CommandInfo kTranslateCommand = {
    .name = "translate",
    .usage = "FILE --to LANGUAGE",
    .summary = "Print it as plain code of another language",
    .details =
        "A class stays a class and a call a call, so that language gives its own answer.\n"
        "A program with no plain counterpart is refused, with the reason and the cure.",
    .make = makeCommand<TranslateCommand>,
};

}  // namespace paralox::cli
