#include "paralox/tools/api/course.hpp"

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/api/setup.hpp"
#include "paralox/tools/course/check/checker.hpp"
#include "paralox/tools/course/check/recording.hpp"
#include "paralox/tools/course/grade/file_tree.hpp"
#include "paralox/tools/course/pack/formats.hpp"
#include "paralox/tools/course/pack/handout.hpp"

namespace paralox::api {
namespace {

constexpr std::array kPackExtensions = {".toml", ".md", ".lox", ".txt"};

/// People often zip the pack's folder and not what it holds.
std::string topFolderOf(const std::vector<std::string>& paths) {
  const std::string top = paths.empty() ? "" : paths.front().substr(0, paths.front().find('/') + 1);
  return ranges::all_of(paths, [&](const std::string& path) { return path.starts_with(top); }) ? top : "";
}

/// The playground holds one script, which can import nothing. In a `model` exercise that is the student's.
std::string playgroundModelOf(const course::Exercise& exercise) {
  const bool fits = exercise.openModelFiles.size() == 1 && !exercise.hasMysteries() &&
                    exercise.kind != course::ExerciseKind::Model;
  return fits ? exercise.handedOut->at(*exercise.openModelFiles.begin()) : "";
}

/// Those that can run there.
std::vector<std::string> playgroundSpecsOf(const course::Exercise& exercise, bool hasModel) {
  std::vector<std::string> specs;
  for (const Variant& variant : exercise.variants) {
    const std::string_view file = modelFileOf(variant.spec);
    if (file.empty()) {
      specs.push_back(course::specOutsidePack(variant));
    } else if (hasModel) {
      specs.push_back(std::string(kOwnModel) + variant.spec.substr(file.size()));
    }
  }
  return specs;
}

page::Exercise shownExercise(const course::Exercise& exercise, const std::string& seed) {
  std::vector<page::Handout> handouts;
  for (const auto& [path, text] : course::handoutsOf(exercise)) {
    if (path.ends_with(".lox")) handouts.push_back({path, text});
  }
  for (const std::string& path : exercise.openModelFiles)
    handouts.push_back({path, exercise.handedOut->at(path)});
  const std::string model = playgroundModelOf(exercise);
  return {.id = exercise.id,
          .unit = exercise.unit,
          .title = exercise.title,
          .kind = exercise.kind,
          .lesson = course::shownLesson(exercise),
          .hints = exercise.hints,
          .variants = exercise.hasMysteries() ? exercise.shownVariants()
                                              : playgroundSpecsOf(exercise, !model.empty()),
          .model = model,
          .handouts = std::move(handouts),
          .starter = course::starterFor(exercise, seed),
          .solution = course::solutionFor(exercise, seed)};
}

}  // namespace

std::map<std::string, std::string> packFilesIn(const page::Listing& listing) {
  std::vector<std::string> paths = listing.paths;
  std::erase_if(paths, [](const std::string& path) {
    return path.empty() || path.ends_with('/') || course::isClutter(path);
  });
  const std::string top = listing.isArchive ? topFolderOf(paths) : "";
  std::map<std::string, std::string> files;
  for (const std::string& path : paths) {
    const std::string name = path.substr(top.size());
    if (name == course::kSealedName ||
        ranges::any_of(kPackExtensions, [&](const char* ending) { return name.ends_with(ending); }))
      files.emplace(name, path);
  }
  const std::string manifest(course::kManifestName);
  if (!files.contains(manifest)) throw course::Unreadable("It has no " + manifest + ", so it is no pack.");
  return files;
}

course::Files editionOf(const page::EditionRequest& request) {
  const course::Pack pack = course::readPack(request.files);
  return request.edition == page::Edition::Full
             ? course::filesInUse(pack, request.files)
             : course::studentsCopy(pack, request.files, course::recordReferences(pack));
}

page::Outline outlineOf(const page::CourseRequest& request) {
  const course::Pack pack = course::readPack(request.files);
  return {.title = pack.title,
          .isStudentsCopy = pack.isStudentsCopy,
          .units = arrayOf(pack.units,
                           [](const course::Unit& unit) {
                             return page::Unit{unit.id, unit.title};
                           }),
          .exercises =
              arrayOf(pack.exercises, [&](const auto& each) { return shownExercise(each, request.seed); })};
}

course::Feedback check(const course::Exercise& exercise, std::string_view answer, course::Depth depth) {
  return course::Checker(exercise).check(answer, depth);
}

course::Feedback checkAnswer(const page::CheckRequest& request) {
  const course::Pack pack = course::readPack(request.files);
  const course::Exercise* exercise = pack.find(request.id);
  if (exercise == nullptr) throw std::invalid_argument("There is no exercise '" + request.id + "'.");
  return check(*exercise, request.answer, course::Depth::Explanation);
}

}  // namespace paralox::api
