#include "paralox/tools/cli/course/study.hpp"
#include "paralox/tools/api/course.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/count_if.hpp>

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/course/archives/zip_writer.hpp"
#include "paralox/tools/cli/course/lesson_view.hpp"
#include "paralox/tools/cli/course/progress_bar.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/course/pack/digest.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;
using lab::Tone;

constexpr std::size_t kWidestProse = 100;

std::string answerDigest(const std::string& answer) {
  return fmt::format("{:016x}", course::digestOf(normalizeSource(answer)));
}

/// As it would be typed in the current folder.
std::string nearPath(const fs::path& path) {
  std::error_code error;
  const fs::path near = fs::proximate(path, error);
  return lab::visible((error ? path : near).string());
}

}  // namespace

Study::Study(Workspace workspace, Console& console)
    : workspace_(std::move(workspace)), console_(console), screen_(screenOf(STDOUT_FILENO)) {
  screen_.width = std::min(screen_.width, kWidestProse);
}

const course::Exercise& Study::current() const {
  const Exercise* exercise = workspace_.pack().find(workspace_.record().current);
  return exercise != nullptr ? *exercise : workspace_.pack().exercises.front();
}

const course::Exercise& Study::named(const std::string& name) const {
  const fs::path path = fs::absolute(name.empty() ? "." : name).lexically_normal();
  for (const fs::path& part : {path, path.parent_path()}) {
    const bool mayBeMeant = part == path || isTaken(path);
    if (const Exercise* found = workspace_.pack().find(part.stem().string()); found != nullptr && mayBeMeant)
      return *found;
  }
  std::vector<std::string> ids;
  for (const Exercise& exercise : workspace_.pack().exercises) ids.push_back(exercise.id);
  refuse("There is no exercise '" + name + "'." + lab::suggestionFor(name, ids) +
         "\n'paralox exercise list' names them.");
}

const course::Exercise* Study::nextToDo() {
  catchUp();
  const std::vector<Exercise>& exercises = workspace_.pack().exercises;
  const StudyRecord record = workspace_.record();
  const auto start = static_cast<std::size_t>(&current() - exercises.data());
  for (std::size_t step = 0; step < exercises.size(); ++step) {
    const Exercise& exercise = exercises[(start + step) % exercises.size()];
    if (!isDone(exercise, record)) return &exercise;
  }
  return nullptr;
}

std::optional<std::string> Study::answerTo(const Exercise& exercise) const {
  try {
    return readPlainFile(workspace_.answerPath(exercise), course::kMostAnswerBytes + 1);
  } catch (const course::Unreadable&) {
    return std::nullopt;
  }
}

bool Study::isDone(const Exercise& exercise, const StudyRecord& record) const {
  const auto passed = record.passed.find(exercise.id);
  return passed != record.passed.end() && passed->second == answerDigest(answerTo(exercise).value_or(""));
}

bool Study::isStarted(const Exercise& exercise) const {
  const std::optional<std::string> answer = answerTo(exercise);
  if (!answer) return false;
  const std::string text = normalizeSource(*answer);
  return text != course::starterFor(exercise, course::seedIn(exercise, text).value_or(""));
}

void Study::catchUp() {
  const StudyRecord record = workspace_.record();
  for (const Exercise& exercise : workspace_.pack().exercises) {
    if (isStarted(exercise) && !isDone(exercise, record)) assess(exercise, course::Depth::Verdict);
  }
}

void Study::select(const Exercise& exercise) {
  workspace_.update([&](StudyRecord& record) { record.current = exercise.id; });
}

std::string Study::put(const fs::path& path, const std::string& bytes, Transaction& files) const {
  if (isTaken(path) && readProgram(path.string()) == bytes) return "";
  files.write(path, bytes);
  if (!isTaken(path)) return "";
  return fmt::format("The earlier {} is kept as {}\n", lab::visible(path.filename().string()),
                     nearPath(workspace_.keepCopy(path, files)));
}

std::string Study::putHandouts(const Exercise& exercise, Transaction& files) const {
  std::string kept;
  for (const auto& [name, text] : course::handoutsOf(exercise))
    kept += put(workspace_.folderOf(exercise) / name, text, files);
  // Where the pack has them, so that they import each other and the exercise's specs work from the top.
  for (const std::string& path : exercise.openModelFiles) {
    if (!files.changes(workspace_.root() / path))
      kept += put(workspace_.root() / path, exercise.handedOut->at(path), files);
  }
  return kept;
}

void Study::furnish() {
  std::string kept;
  workspace_.update([&](StudyRecord& record, Transaction& files) {
    workspace_.writeCourse(files);
    record.passed.clear();  // The tests may have changed with the pack.
    for (const Exercise& exercise : workspace_.pack().exercises) {
      kept += putHandouts(exercise, files);
      const fs::path answer = workspace_.answerPath(exercise);
      const std::optional<std::string> seed = course::seedIn(exercise, answerTo(exercise).value_or(""));
      const bool hasOtherSeed = seed && *seed != workspace_.seed();
      if (!isTaken(answer) || (hasOtherSeed && !isStarted(exercise))) {
        kept += put(answer, course::starterFor(exercise, workspace_.seed()), files);
      } else if (hasOtherSeed && workspace_.pack().seedsAreNames) {
        console_.complain(nearPath(answer) +
                          " has another seed. Reset that exercise, or it will earn nothing.");
      }
    }
  });
  console_.write(kept);
  catchUp();
}

course::Feedback Study::assess(const Exercise& exercise, course::Depth depth) {
  const fs::path path = workspace_.answerPath(exercise);
  std::string answer;
  try {
    answer = readPlainFile(path, course::kMostAnswerBytes + 1);
  } catch (const course::Unreadable& error) {
    return course::refusal(
        exercise, fmt::format("Can't read {}: {} 'paralox exercise reset {}' writes it anew.", nearPath(path),
                              error.what(), exercise.id));
  }
  course::Feedback feedback = api::check(exercise, answer, depth);
  workspace_.update([&](StudyRecord& record) {
    record.passed.erase(exercise.id);
    if (feedback.passed) record.passed[exercise.id] = answerDigest(answer);
  });
  return feedback;
}

void Study::list() {
  catchUp();
  const course::Pack& pack = workspace_.pack();
  const StudyRecord record = workspace_.record();
  const Exercise& here = current();
  std::size_t width = 0;
  for (const Exercise& exercise : pack.exercises) width = std::max(width, exercise.id.size());

  for (const course::Unit& unit : pack.units) {
    if (ranges::count(pack.exercises, unit.id, &Exercise::unit) == 0) continue;
    std::string text = screen_.paint(Tone::Strong, lab::visible(unit.title)) + "\n";
    for (const Exercise& exercise : pack.exercises) {
      if (exercise.unit != unit.id) continue;
      const std::string state = isDone(exercise, record) ? screen_.paint(Tone::Good, "done   ")
                                : isStarted(exercise)    ? screen_.paint(Tone::Notable, "started")
                                                         : screen_.paint(Tone::Faint, "to do  ");
      const std::string line = fmt::format("{:{}}  {:8}  {}", exercise.id, width,
                                           course::nameOf(exercise.kind), lab::visible(exercise.title));
      text += fmt::format("{} {}  {}\n", &exercise == &here ? ">" : " ", state,
                          lab::shortened(line, std::max(screen_.widthAfter(11), width + 1)));
    }
    console_.write(text + "\n");
  }
  showProgress();
}

void Study::showLesson(const Exercise& exercise) {
  select(exercise);
  std::string text = renderLesson(course::shownLesson(exercise), screen_) + "\n";
  if (exercise.kind == course::ExerciseKind::Predict)
    text += screen_.paint(Tone::Strong, "program.lox") + "\n\n" + renderListing(exercise.program, 4) + "\n";
  for (const std::string& path : exercise.openModelFiles)
    text += "Model: " + screen_.paint(Tone::Name, nearPath(workspace_.root() / path)) + "\n";
  console_.write(text + "Edit " + screen_.paint(Tone::Name, nearPath(workspace_.answerPath(exercise))) +
                 "\n");
}

bool Study::check(const Exercise& exercise) {
  select(exercise);
  const course::Feedback feedback = assess(exercise, course::Depth::Explanation);
  console_.write(screen_.paint(Tone::Strong, lab::visible(exercise.title)) + "  " +
                 screen_.paint(Tone::Faint, nearPath(workspace_.answerPath(exercise))) + "\n\n" +
                 course::renderFeedback(feedback, screen_));
  if (feedback.passed && workspace_.pack().isStudentsCopy && !exercise.tests.empty())
    console_.write("Your instructor may have more tests.\n");
  return feedback.passed;
}

void Study::showProgress() {
  const StudyRecord record = workspace_.record();
  const std::vector<Exercise>& exercises = workspace_.pack().exercises;
  const auto done = static_cast<std::size_t>(
      ranges::count_if(exercises, [&](const Exercise& exercise) { return isDone(exercise, record); }));
  console_.write(fmt::format("{} {}/{} done{}\n", progressBar(done, exercises.size()), done, exercises.size(),
                             done == exercises.size() ? ". You have finished the course." : ""));
}

void Study::hint(const Exercise& exercise) {
  const std::size_t total = exercise.hints.size();
  if (total == 0) return console_.write("'" + exercise.id + "' has no hints.\n");
  std::size_t shown = 0;
  workspace_.update([&](StudyRecord& record) {
    record.current = exercise.id;
    shown = record.hints[exercise.id] = std::min(record.hints[exercise.id], total - 1) + 1;
  });
  for (std::size_t index = 0; index < shown; ++index) {
    console_.write(screen_.paint(Tone::Strong, fmt::format("Hint {} of {}", index + 1, total)) + "\n");
    for (const std::string_view line : lab::splitLines(exercise.hints[index]))
      console_.write(lab::renderParagraph(line, screen_, Tone::Plain, 2));
  }
}

void Study::showSolution(const Exercise& exercise, bool evenIfNotDone) {
  if (!exercise.solution) refuse("This copy of the course has no solution to '" + exercise.id + "'.");
  if (!evenIfNotDone && !assess(exercise, course::Depth::Verdict).passed)
    refuse("'" + exercise.id + "' is not done yet. Try a hint, or add --anyway to see the solution now.");
  console_.write(renderListing(*exercise.solution, 0));
}

void Study::reset(const Exercise& exercise) {
  std::string kept;
  workspace_.update([&](StudyRecord& record, Transaction& files) {
    kept = putHandouts(exercise, files);
    kept += put(workspace_.answerPath(exercise), course::starterFor(exercise, workspace_.seed()), files);
    record.current = exercise.id;
  });
  console_.write(kept + nearPath(workspace_.answerPath(exercise)) + " is back at its start.\n");
}

void Study::bundle(const fs::path& zip) {
  if (!isZipName(zip)) refuse("The name of the archive must end in .zip.");
  course::Files answers;
  for (const Exercise& exercise : workspace_.pack().exercises) {
    const std::optional<std::string> answer = answerTo(exercise);
    const std::optional<std::string> flaw = answer ? course::whyNoText(*answer) : "It can't be read.";
    if (flaw) {
      console_.complain(nearPath(workspace_.answerPath(exercise)) + " is left out. " + *flaw);
    } else {
      answers[exercise.folder() + "/" + exercise.answerName()] = *answer;
    }
  }
  catchUp();
  std::string kept;
  workspace_.update([&](StudyRecord& /*record*/, Transaction& files) {
    if (isTaken(zip))
      kept = "The earlier archive is kept as " + nearPath(workspace_.keepCopy(zip, files)) + "\n";
    files.write(zip, zipOf(answers));
  });
  console_.write(
      fmt::format("{}{} holds {}.\n", kept, nearPath(zip), lab::counted(answers.size(), "answer")));
  showProgress();
}

}  // namespace paralox::cli
