#include <fmt/format.h>

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/count.hpp>

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/course/pack/manifest.hpp"
#include "paralox/tools/course/pack/pack.hpp"
#include "paralox/tools/lab/render/sorting.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/testing/expectations.hpp"

namespace paralox::course {
namespace {

constexpr std::string_view kIntroductionName = "README.md";
constexpr std::string_view kSharedName = "shared.txt";

Names namesSharedWith(const Exercise& exercise, bool withHiddenTests) {
  const Outline starter(exercise.starter);
  const Outline solution(*exercise.solution);
  Names shared;
  for (const TestFile& test : exercise.tests) {
    if (test.hidden && !withHiddenTests) continue;
    const Outline outline(test.source);
    for (const Variant& variant : exercise.variants) {
      const BindingRules rules = variant.semantics().binding;
      for (const Outline* model : {&starter, &solution}) shared.merge(sharedNames(outline, *model, rules));
    }
  }
  return shared;
}

/// Gives each exercise what its folder holds.
class FolderReader {
 public:
  FolderReader(const Files& files, std::vector<Mistake>& mistakes) : files_(files), mistakes_(mistakes) {}

  std::optional<std::string> text(std::string_view path) {
    const auto found = files_.find(path);
    if (found == files_.end()) return std::nullopt;
    std::string text = normalizeSource(found->second);
    if (const auto problem = checkEncoding(text))
      mistakes_.push_back({found->first, problem->span.line, problem->message});
    return text;
  }

  void fill(Exercise& exercise) {
    exercise.lesson = needed(exercise, "lesson.md");
    if (exercise.kind == ExerciseKind::Predict) {
      exercise.program = needed(exercise, "program.lox");
    } else {
      exercise.starter = needed(exercise, "starter.lox");
    }
    exercise.solution = text(exercise.folder() + "/solution" + exercise.extension());
    if (!exercise.hasTests()) return;
    addTests(exercise, "tests/", false);
    addTests(exercise, "hidden/", true);
    if (ranges::all_of(exercise.tests, &TestFile::hidden)) {
      complain(exercise, fmt::format("needs a visible test: a .lox file in {}/tests", exercise.folder()));
    }
    exercise.equivalentMutants = entries(exercise, kEquivalentsName).value_or(Entries());
    if (const std::optional<Entries> names = entries(exercise, kSharedName)) {
      exercise.sharedNames.emplace(names->begin(), names->end());
    } else if (exercise.isProgram() && exercise.solution) {
      exercise.sharedNames = namesSharedWith(exercise, /*withHiddenTests=*/true);
    }
  }

 private:
  using Entries = std::vector<std::string>;

  /// The lines of an optional file, without blank ones and `#` comments.
  std::optional<Entries> entries(const Exercise& exercise, std::string_view name) {
    const std::optional<std::string> found = text(exercise.folder() + "/" + std::string(name));
    if (!found) return std::nullopt;
    Entries lines;
    for (const std::string_view whole : lab::splitLines(*found)) {
      const std::string_view line = lab::trimmed(whole);
      if (!line.empty() && !line.starts_with('#')) lines.emplace_back(line);
    }
    return lines;
  }

  void complain(const Exercise& exercise, const std::string& problem) {
    mistakes_.push_back(
        {std::string(kManifestName), exercise.line, fmt::format("'{}' {}.", exercise.id, problem)});
  }

  std::string needed(const Exercise& exercise, const std::string& name) {
    const std::string path = exercise.folder() + "/" + name;
    const std::optional<std::string> found = text(path);
    if (!found) complain(exercise, "needs the file " + path);
    return found.value_or("");
  }

  void addTests(Exercise& exercise, const std::string& below, bool hidden) {
    const std::string folder = exercise.folder() + "/" + below;
    std::size_t count = 0;
    for (auto file = files_.lower_bound(folder); file != files_.end() && file->first.starts_with(folder);
         ++file) {
      if (!file->first.ends_with(".lox")) continue;
      const std::string path = below + file->first.substr(folder.size());
      exercise.tests.push_back(
          {path, hidden ? fmt::format("hidden test {}", ++count) : path, *text(file->first), hidden});
      checkTest(exercise, file->first, exercise.tests.back().source);
    }
  }

  void checkTest(const Exercise& exercise, const std::string& path, const std::string& source) {
    const std::optional<Remark> flaw = firstLineOfCode(source) ? whyNoProgram(source) : std::nullopt;
    if (flaw)
      return mistakes_.push_back({path, flaw->line, std::string(lab::splitLines(flaw->listing).front())});
    if (exercise.kind == ExerciseKind::Model) return;  // The reference says what is right.

    const lab::SourceText lines(source);
    const std::vector<std::string> specs = exercise.shownVariants();
    for (std::uint32_t line = 1; line <= lines.lineCount() && !specs.empty(); ++line) {
      for (const std::string& spec : lab::listedVariants(lab::SourceText(lines.line(line)))) {
        if (ranges::count(specs, spec) > 0) continue;
        mistakes_.push_back(
            {path, line,
             fmt::format("'{}' is not one of the exercise's variants: {}.", spec, lab::listed(specs))});
      }
    }
    for (const std::string& spec : specs) {
      const lab::Expectations expected = lab::expectationsFor(lines, spec);
      if (!expected.output.empty() || expected.runtimeError) continue;
      return mistakes_.push_back(
          {path, 1, "The test expects no output and no run-time error under " + spec + "."});
    }
  }

  const Files& files_;
  std::vector<Mistake>& mistakes_;
};

Files selectFiles(const Pack& pack, const Files& files, bool withSecrets) {
  Files selected;
  const auto keep = [&](std::string_view path) {
    if (const auto found = files.find(path); found != files.end()) selected.insert(*found);
  };
  keep(kManifestName);
  keep(kIntroductionName);
  for (const Exercise& exercise : pack.exercises) {
    const std::string folder = exercise.folder() + "/";
    for (const auto& handout : handoutsOf(exercise)) keep(folder + handout.first);
    if (exercise.kind != ExerciseKind::Predict) keep(folder + "starter.lox");
    keep(folder + std::string(kSharedName));
    if (!withSecrets) continue;
    keep(folder + std::string(kEquivalentsName));
    keep(folder + "solution" + exercise.extension());
    for (const TestFile& test : exercise.tests) keep(folder + test.path);
  }
  return selected;
}

}  // namespace

Pack readPack(const Files& files) {
  std::vector<Mistake> mistakes;
  FolderReader reader(files, mistakes);
  const std::optional<std::string> manifest = reader.text(kManifestName);
  if (!manifest)
    mistakes.push_back({std::string(kManifestName), 0, "The file is missing, so this is no pack."});
  if (!mistakes.empty()) throw PackError(std::move(mistakes));

  Pack pack = readManifest(*manifest, mistakes);
  pack.introduction = reader.text(kIntroductionName).value_or("");
  for (Exercise& exercise : pack.exercises) reader.fill(exercise);
  if (mistakes.empty()) return pack;
  lab::stableSortBy(mistakes, [](const Mistake& mistake) {
    return mistake.file == kManifestName ? mistake.line : UINT32_MAX;
  });
  throw PackError(std::move(mistakes));
}

Files filesInUse(const Pack& pack, const Files& files) {
  return selectFiles(pack, files, /*withSecrets=*/true);
}

Files studentsCopy(const Pack& pack, const Files& files) {
  Files copy = selectFiles(pack, files, /*withSecrets=*/false);
  std::string& manifest = copy.at(std::string(kManifestName));
  manifest = studentsManifest(manifest);
  // Without the solution these can't be worked out, and a student's own check must agree with the grader's.
  for (const Exercise& exercise : pack.exercises) {
    if (!exercise.isProgram() || !exercise.solution) continue;
    std::string list =
        "# The built-ins and globals of the tests that an answer is meant to replace or use.\n";
    for (const std::string& name : namesSharedWith(exercise, /*withHiddenTests=*/false)) list += name + "\n";
    copy.emplace(exercise.folder() + "/" + std::string(kSharedName), list);
  }
  return copy;
}

}  // namespace paralox::course
