#include "paralox/tools/cli/course/verifying.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "paralox/tools/cli/course/lesson_view.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/file_jobs.hpp"
#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/course/pack/formats.hpp"
#include "paralox/tools/course/verify/mutation_testing.hpp"
#include "paralox/tools/course/verify/verification.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

constexpr std::size_t kMostSurvivorsShown = 8;

struct ExerciseReport {
  std::vector<course::Flaw> flaws;
  course::MutationReport mutants = {};
};

std::string renderFlaws(const LoadedPack& loaded, const std::vector<course::Flaw>& flaws) {
  std::string text;
  for (const course::Flaw& flaw : flaws)
    text += lab::visible(loaded.prefix + flaw.mistake.text()) + "\n" + renderListing(flaw.evidence, 4);
  return text;
}

std::string renderMutants(const LoadedPack& loaded, const course::MutationReport& report, bool showAll) {
  std::string text;
  const std::size_t count = report.survivors.size();
  if (count > 0) {
    text += fmt::format("      {} of {} {}{}:\n", lab::grouped(count), lab::counted(report.tried, "mutant"),
                        count == 1 ? "passes" : "pass",
                        report.tried < report.made ? ", in a sample of " + lab::grouped(report.made) : "");
  }
  // Neighbours tend to show one and the same gap, so those that are shown are spread out.
  const std::size_t shown = showAll ? count : std::min(count, kMostSurvivorsShown);
  for (std::size_t index = 0; index < shown; ++index) {
    const course::Mistake& survivor = report.survivors[index * count / shown];
    text += fmt::format("      {:>4}  {}\n", survivor.line, lab::visible(survivor.message));
  }
  if (shown < count)
    text += fmt::format("            and {} more, which --strict lists\n", lab::grouped(count - shown));
  for (const course::Mistake& stale : report.staleEntries)
    text += lab::visible(loaded.prefix + stale.text()) + "\n";
  return text;
}

/// How to move a pack of an earlier format to the present one.
std::string renderUpgrade(const course::Pack& pack, const lab::Screen& screen) {
  if (pack.format == course::kPackFormat) return "";
  std::string meanings;
  for (const auto& [name, spec] : course::changedPresetsIn(pack))
    meanings += fmt::format("  {} = {}\n", name, spec);
  const auto paragraph = [&](const std::string& text) {
    return lab::renderParagraph(text, screen, lab::Tone::Plain, 0);
  };
  const std::string move = fmt::format("For today's presets, write 'format = {}' in {} and verify again.",
                                       course::kPackFormat, course::kManifestName);
  if (meanings.empty())
    return "\n" +
           paragraph(fmt::format("The pack has format {}, and names no preset that has changed since. {}",
                                 pack.format, move));
  return "\n" +
         paragraph(fmt::format("The pack has format {}, so these presets keep their earlier meaning in it:",
                               pack.format)) +
         meanings +
         paragraph("It can stay so. " + move +
                   " Where an exercise needs the earlier meaning, write the spec in place of the name.");
}

}  // namespace

int verifyPack(const LoadedPack& loaded, bool strict, Console& console) {
  std::vector<std::string> ids;
  for (const course::Exercise& exercise : loaded.pack.exercises) ids.push_back(exercise.id);
  FileJobs<ExerciseReport> jobs(ids, 0, [&](const std::string& id) {
    const course::Exercise& exercise = *loaded.pack.find(id);
    ExerciseReport report{course::verify(exercise)};
    if (report.flaws.empty()) report.mutants = course::testMutants(exercise);
    return report;
  });

  const lab::Screen screen = screenOf(STDOUT_FILENO);
  std::size_t flawed = 0;
  std::size_t tried = 0;
  std::size_t equivalent = 0;
  std::size_t survivors = 0;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const auto [flaws, mutants] = jobs.await(index, console);
    const bool isSound =
        flaws.empty() && (!strict || (mutants.survivors.empty() && mutants.staleEntries.empty()));
    flawed += isSound ? 0 : 1;
    tried += mutants.tried;
    equivalent += mutants.equivalent;
    survivors += mutants.survivors.size();
    console.write(course::renderStatus(isSound, loaded.pack.exercises[index].folder(), screen) +
                  renderFlaws(loaded, flaws) + renderMutants(loaded, mutants, strict));
  }
  console.write(fmt::format("\n{}, {} with flaws.\n", lab::counted(ids.size(), "exercise"), flawed));
  if (tried > 0) {
    console.write(fmt::format("{}: {} caught, {} listed as equivalent, {} passing.\n",
                              lab::counted(tried, "mutant"), lab::grouped(tried - equivalent - survivors),
                              lab::grouped(equivalent), lab::grouped(survivors)));
  }
  if (survivors > 0) {
    console.write(lab::renderParagraph(
        fmt::format(
            "A mutant is solution.lox with one change, shown after its line number. If it is a wrong answer, "
            "add a test that it fails. If it is right, copy it into the exercise's {}.",
            course::kEquivalentsName),
        screen, lab::Tone::Notable, 0));
  }
  console.write(renderUpgrade(loaded.pack, screen));
  return flawed == 0 ? 0 : kTestsFailed;
}

LoadedPack loadVerifiedPack(const std::string& path, Console& console) {
  LoadedPack loaded = loadFullPack(path);
  bool isSound = true;
  for (const course::Exercise& exercise : loaded.pack.exercises) {
    const std::vector<course::Flaw> flaws = course::verify(exercise);
    if (flaws.empty()) continue;
    isSound = false;
    console.write(course::renderStatus(false, exercise.folder(), screenOf(STDOUT_FILENO)) +
                  renderFlaws(loaded, flaws));
  }
  if (isSound) return loaded;
  throw CommandError(kTestsFailed, "The pack does not pass verification, so nothing was written.");
}

}  // namespace paralox::cli
