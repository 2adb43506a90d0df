#include "paralox/tools/course/pack/handout.hpp"

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/course/pack/formats.hpp"
#include "paralox/tools/course/pack/mystery.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {

bool isSeed(std::string_view seed) {
  return !seed.empty() && seed.size() <= 200 && lab::trimmed(seed) == seed && lab::visible(seed) == seed;
}

std::string headingFor(const Variant& variant) { return "== " + variant.spec + " =="; }

std::string starterFor(const Exercise& exercise, std::string_view seed) {
  if (exercise.kind == ExerciseKind::Identify) return answerSheet(exercise, seed, nullptr) + exercise.starter;
  if (exercise.kind != ExerciseKind::Predict) return exercise.starter;
  std::string text =
      "Under each heading, write the lines that program.lox prints under that variant.\n"
      "If it ends in an error, write the word error as the last line.\n";
  for (const Variant& variant : exercise.variants) text += "\n" + headingFor(variant) + "\n\n";
  return text;
}

std::optional<std::string> seedIn(const Exercise& exercise, std::string_view answer) {
  if (exercise.kind != ExerciseKind::Identify) return std::nullopt;
  const std::vector<Field> fields = fieldsIn(normalizeSource(answer), kSeedKey);
  return !fields.empty() && !fields.front().value.empty() ? std::optional(fields.front().value)
                                                          : std::nullopt;
}

std::optional<std::string> solutionFor(const Exercise& exercise, std::string_view seed) {
  if (!exercise.solution || exercise.kind != ExerciseKind::Identify) return exercise.solution;
  return answerSheet(exercise, seed, &exercise.variants[mysteryOf(exercise, seed)]) + *exercise.solution;
}

Files handoutsOf(const Exercise& exercise) {
  Files files = {{"lesson.md", exercise.lesson}};
  if (exercise.kind == ExerciseKind::Predict) files["program.lox"] = exercise.program;
  for (const TestFile& test : exercise.tests) {
    if (!test.hidden) files[test.path] = test.source;
  }
  return files;
}

std::string shownLesson(const Exercise& exercise) {
  const std::string note = noteOnChangedPresets(exercise);
  return note.empty() ? exercise.lesson : exercise.lesson + "\n\n" + note + "\n";
}

}  // namespace paralox::course
