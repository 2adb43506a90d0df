#include "paralox/tools/api/course.hpp"

#include "paralox/tools/course/check/checker.hpp"
#include "paralox/tools/course/pack/handout.hpp"

namespace paralox::api {
namespace {

course::Files filesIn(const Json& request) {
  course::Files files;
  for (const auto& file : request.at("files").items()) files[file.key()] = file.value();
  return files;
}

Json exerciseJson(const course::Exercise& exercise, const std::string& seed) {
  Json handouts = Json::array();
  for (const auto& [path, text] : course::handoutsOf(exercise)) {
    if (path.ends_with(".lox")) handouts.push_back({{"path", path}, {"text", text}});
  }
  return {{"id", exercise.id},
          {"unit", exercise.unit},
          {"title", exercise.title},
          {"kind", course::nameOf(exercise.kind)},
          {"lesson", exercise.lesson},
          {"hints", exercise.hints},
          {"variants", exercise.shownVariants()},
          {"handouts", handouts},
          {"starter", course::starterFor(exercise, seed)},
          {"solution", orNull(course::solutionFor(exercise, seed))}};
}

}  // namespace

Json editionJson(const Json& request) {
  const course::Files files = filesIn(request);
  const course::Pack pack = course::readPack(files);
  const bool isFull = request.at("edition") == "full";
  return isFull ? course::filesInUse(pack, files) : course::studentsCopy(pack, files);
}

Json courseJson(const Json& request) {
  const course::Pack pack = course::readPack(filesIn(request));
  const std::string seed = request.at("seed");
  const auto unitJson = [](const course::Unit& unit) { return Json{{"id", unit.id}, {"title", unit.title}}; };
  return {{"title", pack.title},
          {"isStudentsCopy", pack.isStudentsCopy},
          {"units", arrayOf(pack.units, unitJson)},
          {"exercises", arrayOf(pack.exercises, [&](const auto& each) { return exerciseJson(each, seed); })}};
}

Json checkJson(const Json& request) {
  const course::Pack pack = course::readPack(filesIn(request));
  const std::string id = request.at("id");
  const course::Exercise* exercise = pack.find(id);
  if (exercise == nullptr) throw std::invalid_argument("There is no exercise '" + id + "'.");
  const std::string answer = request.at("answer");
  return Json::parse(course::renderFeedbackJson(course::Checker(*exercise).check(answer)));
}

}  // namespace paralox::api
