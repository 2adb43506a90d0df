#include "paralox/tools/api/course.hpp"

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/api/setup.hpp"
#include "paralox/tools/course/check/checker.hpp"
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

page::Exercise shownExercise(const course::Exercise& exercise, const std::string& seed) {
  std::vector<page::Handout> handouts;
  for (const auto& [path, text] : course::handoutsOf(exercise)) {
    if (path.ends_with(".lox")) handouts.push_back({path, text});
  }
  return {.id = exercise.id,
          .unit = exercise.unit,
          .title = exercise.title,
          .kind = exercise.kind,
          .lesson = course::shownLesson(exercise),
          .hints = exercise.hints,
          // The page opens the playground with these.
          .variants = exercise.hasMysteries() ? exercise.shownVariants()
                                              : arrayOf(exercise.variants, course::specOutsidePack),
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
    if (ranges::any_of(kPackExtensions, [&](const char* ending) { return path.ends_with(ending); }))
      files.emplace(path.substr(top.size()), path);
  }
  const std::string manifest(course::kManifestName);
  if (!files.contains(manifest)) throw course::Unreadable("It has no " + manifest + ", so it is no pack.");
  return files;
}

course::Files editionOf(const page::EditionRequest& request) {
  const course::Pack pack = course::readPack(request.files);
  return request.edition == page::Edition::Full ? course::filesInUse(pack, request.files)
                                                : course::studentsCopy(pack, request.files);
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
