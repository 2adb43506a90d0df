#include <fmt/format.h>

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/equal.hpp>

#include "paralox/core/imports/imports.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/course/pack/manifest.hpp"
#include "paralox/tools/course/pack/models/pack_importer.hpp"
#include "paralox/tools/course/pack/models/sealed.hpp"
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
    if (exercise.kind == ExerciseKind::Model) addStartersImports(exercise);
    if (exercise.recording) checkRecording(exercise);
    exercise.equivalentMutants = entries(exercise, kEquivalentsName).value_or(Entries());
    if (const std::optional<Entries> names = entries(exercise, kSharedName)) {
      exercise.sharedNames.emplace(names->begin(), names->end());
    } else if (exercise.isProgram() && exercise.solution) {
      exercise.sharedNames = namesSharedWith(exercise, /*withHiddenTests=*/true);
    }
  }

  /// Gives every exercise the open model files of them all, once each is filled.
  void handOut(Pack& pack) {
    auto handedOut = std::make_shared<Files>();
    for (Exercise& exercise : pack.exercises) {
      exercise.handedOut = handedOut;
      for (const std::string& path : exercise.openModelFiles) {
        if (!handedOut->contains(path)) (*handedOut)[path] = text(path).value_or("");
      }
    }
    refuseGiveaways(pack);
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

  /// So an instructor can give students a library for their models.
  void addStartersImports(Exercise& exercise) {
    const std::string starter = exercise.folder() + "/starter.lox";
    const PackImporter importer(files_, starter, PackImporter::Owner::Pack);
    for (std::vector<std::string> waiting = {starter}; !waiting.empty();) {
      const std::string from = std::move(waiting.back());
      waiting.pop_back();
      const auto file = files_.find(from);
      for (const std::string& path : file != files_.end() ? importedPaths(file->second) : Entries()) {
        try {
          const std::string found = importer.find(from, path).identity;
          if (exercise.openModelFiles.insert(found).second) waiting.push_back(found);
        } catch (const ImportError& error) {
          mistakes_.push_back({from, 0, fmt::format("Can't import '{}': {}", path, error.what())});
        }
      }
    }
  }

  void checkRecording(const Exercise& exercise) {
    if (ranges::equal(exercise.tests, exercise.recording->tests, {}, &TestFile::source,
                      &RecordedRun::program))
      return;
    complain(exercise, "has other tests than it was published with. Change the full pack, and publish again");
  }

  /// The students' copy holds the open model files and those of mysteries, so none of them may be a secret.
  void refuseGiveaways(const Pack& pack) {
    std::map<std::string, std::string> secrets;
    Paths answerNames;
    for (const Exercise& exercise : pack.exercises) {
      const std::string folder = exercise.folder() + "/";
      secrets[folder + "solution.lox"] = "the solution of '" + exercise.id + "'";
      for (const TestFile& test : exercise.tests) {
        if (test.hidden) secrets[folder + test.path] = "a hidden test of '" + exercise.id + "'";
      }
      if (!exercise.referenceFile.empty())
        secrets[exercise.referenceFile] = "the reference of '" + exercise.id + "', and so its answer";
      answerNames.insert(exercise.answerName());
    }
    for (const Exercise& exercise : pack.exercises) {
      Paths given = exercise.openModelFiles;
      if (exercise.hasMysteries())
        given.insert(exercise.secretModelFiles.begin(), exercise.secretModelFiles.end());
      for (const std::string& path : given) {
        if (const auto secret = secrets.find(path); secret != secrets.end()) {
          complain(exercise, fmt::format("would give students {}, which is {}", path, secret->second));
        } else if (exercise.openModelFiles.contains(path) &&
                   answerNames.contains(path.substr(path.rfind('/') + 1))) {
          complain(exercise,
                   fmt::format("hands out {}, which a grader would take for an answer. Rename it", path));
        }
      }
    }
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
  if (pack.isStudentsCopy) keep(kSealedName);
  for (const Exercise& exercise : pack.exercises) {
    const std::string folder = exercise.folder() + "/";
    for (const auto& handout : handoutsOf(exercise)) keep(folder + handout.first);
    if (exercise.kind != ExerciseKind::Predict) keep(folder + "starter.lox");
    keep(folder + std::string(kSharedName));
    for (const std::string& path : exercise.openModelFiles) keep(path);
    if (!withSecrets) continue;
    for (const std::string& path : exercise.secretModelFiles) keep(path);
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

  Pack pack = readManifest(*manifest, mistakes, files);
  pack.introduction = reader.text(kIntroductionName).value_or("");
  for (Exercise& exercise : pack.exercises) reader.fill(exercise);
  reader.handOut(pack);
  if (mistakes.empty()) return pack;
  lab::stableSortBy(mistakes, [](const Mistake& mistake) {
    return mistake.file == kManifestName ? mistake.line : UINT32_MAX;
  });
  throw PackError(std::move(mistakes));
}

Files filesInUse(const Pack& pack, const Files& files) {
  return selectFiles(pack, files, /*withSecrets=*/true);
}

Files studentsCopy(const Pack& pack, const Files& files, const Recordings& recordings) {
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
  if (pack.isStudentsCopy) return copy;

  Sealed sealed{{}, recordings};
  for (const Exercise& exercise : pack.exercises) {
    if (!exercise.hasMysteries()) continue;
    for (const std::string& path : exercise.secretModelFiles) {
      if (!copy.contains(path)) sealed.sources[path] = files.at(path);
    }
  }
  if (!sealed.sources.empty() || !recordings.empty()) copy[std::string(kSealedName)] = sealedText(sealed);
  return copy;
}

}  // namespace paralox::course
