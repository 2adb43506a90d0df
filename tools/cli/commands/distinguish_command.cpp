#include <unistd.h>

#include <chrono>
#include <cstdlib>

#include "paralox/tools/api/distinguish.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/distinguish/search_view.hpp"
#include "paralox/tools/lab/generate/quoted_names.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::cli {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int kNothingFound = 1;

Seconds secondsIn(const std::string& text) {
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end != '\0' || !(seconds > 0))
    refuse("--seconds takes a number above 0, and '" + text + "' is not one.");
  return Seconds(seconds);
}

class DistinguishCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.count("--seed", seed_, "Another seed may give another program (default 1)");
    options.value(
        "--seconds", "N", [this](const std::string& text) { seconds_ = secondsIn(text); },
        "Limit on the time spent searching (default 5)");
    options.count("--tries", tries_, "Limit on the programs tried; 0 is none (default)");
    options.list("--name", "NAME", names_, "A method's name that a plug-in treats specially; repeatable");
  }
  int run(Console& console) override;

 private:
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> tries_;
  std::vector<std::string> names_;
  Seconds seconds_{5};
};

int DistinguishCommand::run(Console& console) {
  const std::vector<Variant> variants = lab::parseVariants(request.catalog, request.operands);
  for (const std::string& name : names_) {
    if (!lab::isName(name)) refuse("--name takes a method's name, and '" + name + "' is not one.");
  }
  api::DistinguishRequest asked{
      .variants = {variants[0], variants[1]}, .patience = seconds_, .names = names_};
  asked.seed = seed_.value_or(asked.seed);
  asked.maxTries = tries_.value_or(asked.maxTries);
  const lab::SearchResult result = api::distinguish(asked);

  if (!result.distinction) {
    console.writeError(lab::renderNoDistinction(variants[0], variants[1], result));
    return kNothingFound;
  }
  console.write(result.distinction->source);
  console.writeError(lab::renderOutputs(*result.distinction, screenOf(STDERR_FILENO)));
  if (result.stopped) {
    console.writeError("\nTime ran out, so more --seconds may give a better program. --tries " +
                       std::to_string(result.tries) + " repeats this search.\n");
  }
  return 0;
}

}  // namespace

const CommandInfo kDistinguishCommand = {
    .name = "distinguish",
    .usage = "SPEC SPEC",
    .summary = "Find a program that tells two variants apart",
    .details =
        "It generates programs until one shows a difference, and shrinks that one. The\n"
        "program goes to standard output, and what each variant does with it to standard\n"
        "error. If it finds none it exits with 1, which proves nothing.",
    .fewestOperands = 2,
    .mostOperands = 2,
    .mostSpecs = 0,
    .make = makeCommand<DistinguishCommand>,
    .operands = "two variants",
    .operandsAreSpecs = true,
};

}  // namespace paralox::cli
