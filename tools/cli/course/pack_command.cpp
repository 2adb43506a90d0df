#include <fmt/format.h>

#include <algorithm>

#include "paralox/tools/api/course.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/course/action.hpp"
#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/course/grading/autograder.hpp"
#include "paralox/tools/cli/course/packs.hpp"
#include "paralox/tools/cli/course/saving.hpp"
#include "paralox/tools/cli/course/verifying.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/course/grade/gradescope.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/course/pack/manifest.hpp"
#include "paralox/tools/course/pack/scaffold.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

class PackCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.choice(
        "--kind", "KIND", course::kindNames(),
        [this](std::size_t index) { kind_ = static_cast<course::ExerciseKind>(index); },
        "add: predict, classify, identify, write (default),\nrepair or model");
    options.flag("--strict", strict_, "verify: list every mutant that passes, and fail if any does");
    options.value(
        "--seed", "NAME", [this](const std::string& seed) { seed_ = validSeed(seed); },
        "solve: whose mysteries (default: OUT's own name)");
    options.value(
        "--binary", "FILE", [this](const std::string& path) { binary_ = path; },
        "gradescope: the paralox to include (default: this one)");
    options.choice(
        "--visibility", "WHEN", course::gradescopeVisibilities(),
        [this](std::size_t index) { visibility_ = index; },
        "gradescope: visible (default), after_due_date,\nafter_published or hidden");
    options.count("--megabytes", megabytes_, "gradescope: the memory that you set there (default 768)");
    options.count("--minutes", minutes_, "gradescope: the timeout that you set there (default 10)");
  }

  int run(Console& console) override {
    return runAction(
        "pack",
        {{"add", "PACK UNIT/NAME [--kind KIND]", 2, 2, [&] { return add(console); }},
         {"verify", "PACK [--strict]", 1, 1,
          [&] { return verifyPack(loadFullPack(source()), strict_, console); }},
         {"publish", "PACK OUT", 2, 2, [&] { return publish(console); }},
         {"copy", "PACK OUT", 2, 2, [&] { return write(loadPack(source()).files, console); }},
         {"solve", "PACK OUT [--seed NAME]", 2, 2, [&] { return solve(console); }},
         {"gradescope", "PACK OUT.zip [--binary FILE] [--visibility WHEN] [--megabytes N] [--minutes N]", 2,
          2, [&] { return gradescope(console); }}},
        request.operands,
        {{"--kind", kind_.has_value()},
         {"--strict", strict_},
         {"--seed", seed_.has_value()},
         {"--binary", binary_.has_value()},
         {"--visibility", visibility_.has_value()},
         {"--megabytes", megabytes_.has_value()},
         {"--minutes", minutes_.has_value()}});
  }

 private:
  [[nodiscard]] const std::string& source() const { return request.operands[1]; }
  [[nodiscard]] const std::string& target() const { return request.operands[2]; }

  int add(Console& console) const {
    const std::size_t slash = target().find('/');
    const std::string unit = target().substr(0, slash);
    const std::string id = slash == std::string::npos ? "" : target().substr(slash + 1);
    if (!course::isId(unit) || !course::isId(id))
      refuse("Name the exercise as UNIT/NAME, in small letters, digits and hyphens: closures/first-steps");
    if (source() == kBuiltInPack && !isTaken(source()))
      refuse("Add to a copy of the built-in course: paralox pack copy builtin DIR");

    const std::filesystem::path root = source();
    const std::string manifestName(course::kManifestName);
    LoadedPack loaded{{}, {{manifestName, course::emptyManifest()}}, source() + "/"};
    if (isTaken(root / manifestName)) loaded = loadPack(source());
    if (loaded.pack.find(id) != nullptr) refuse("The pack already has an exercise '" + id + "'.");
    if (isTaken(root / target())) refuse("'" + (root / target()).string() + "' exists already.");

    course::Scaffold scaffold =
        course::scaffold(loaded.pack, unit, id, kind_.value_or(course::ExerciseKind::Write));
    const std::string manifest = loaded.files.at(manifestName) += scaffold.manifestAddition;
    loaded.files.insert(scaffold.files.begin(), scaffold.files.end());
    parsePack(loaded.files, loaded.prefix);
    Transaction transaction;
    for (const auto& [path, text] : scaffold.files) transaction.write(root / path, text);
    transaction.write(root / manifestName, manifest);
    transaction.commit();
    for (const auto& file : scaffold.files)
      console.write("Wrote " + lab::visible((root / file.first).string()) + "\n");
    console.write(
        fmt::format("Added '{}' to {}. It is a working sample: make it your own, and verify the pack.\n", id,
                    lab::visible((root / manifestName).string())));
    return 0;
  }

  int write(const course::Files& files, Console& console) const {
    saveNewTree(target(), files);
    console.write(
        fmt::format("Wrote {} to {}\n", lab::counted(files.size(), "file"), lab::visible(target())));
    return 0;
  }

  int publish(Console& console) const {
    const LoadedPack loaded = loadVerifiedPack(source(), console);
    write(api::editionOf({loaded.files, api::page::Edition::Students}), console);
    console.write(fmt::format("Students start with: paralox exercise init DIR --pack PACK{}\n",
                              loaded.pack.seedsAreNames ? " --seed NAME" : ""));
    return 0;
  }

  int solve(Console& console) const {
    const LoadedPack loaded = loadFullPack(source());
    const std::string seed = seed_.value_or(submissionName(target()));
    course::Files answers;
    for (const course::Exercise& exercise : loaded.pack.exercises) {
      const std::optional<std::string> solution = course::solutionFor(exercise, validSeed(seed));
      if (!solution) throw CommandError(kBadPack, "'" + exercise.id + "' has no solution.");
      answers[exercise.folder() + "/" + exercise.answerName()] = *solution;
    }
    return write(answers, console);
  }

  int gradescope(Console& console) const {
    const course::Resources limits = {megabytes_.value_or(course::kGradescopeDefaults.megabytes),
                                      minutes_.value_or(course::kGradescopeDefaults.minutes)};
    // Before verification, which takes long for just the packs that this refuses.
    refuseIfTooCostly(loadFullPack(source()).pack, limits);
    saveAutograder(target(), loadVerifiedPack(source(), console), binary_,
                   course::gradescopeVisibilities()[visibility_.value_or(0)], limits, console);
    return 0;
  }

  std::optional<course::ExerciseKind> kind_;
  bool strict_ = false;
  std::optional<std::string> seed_;
  std::optional<std::string> binary_;
  std::optional<std::size_t> visibility_;
  std::optional<std::uint64_t> megabytes_;
  std::optional<std::uint64_t> minutes_;
};

}  // namespace

const CommandInfo kPackCommand = {
    .name = "pack",
    .usage = "ACTION PACK ...",
    .summary = "Make, verify and hand out exercises",
    .details =
        "Actions:\n"
        "  add PACK UNIT/NAME       Scaffold an exercise, and the pack if it is new\n"
        "  verify PACK              Check that starters fail, solutions pass and\n"
        "                           mysteries can be told apart; exits with 1 if not.\n"
        "                           Also shows wrong solutions that the tests let pass\n"
        "  publish PACK OUT         Write the students' copy: no solutions or hidden tests\n"
        "  copy PACK OUT            Write a full copy\n"
        "  solve PACK OUT           Write a submission that gets every point\n"
        "  gradescope PACK OUT.zip  Write a Gradescope autograder\n\n"
        "PACK and OUT are folders or .zip files. The PACK 'builtin' is the course that\n"
        "comes with Paralox.",
    .mostOperands = kAny,
    .mostSpecs = 0,
    .make = makeCommand<PackCommand>,
    .operands = "an action, such as 'verify PACK'",
};

}  // namespace paralox::cli
