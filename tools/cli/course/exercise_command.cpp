#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/course/action.hpp"
#include "paralox/tools/cli/course/lesson_view.hpp"
#include "paralox/tools/cli/course/study.hpp"
#include "paralox/tools/cli/course/watch.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/course/pack/digest.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

/// Not from `std::random_device`, which would need a newer glibc than Gradescope's image has.
std::string freshSeed() {
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return fmt::format("{:016x}", course::digestOf(fmt::format("{} {}", now, getpid()))).substr(8);
}

class ExerciseCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.value(
        "--pack", "PATH", [this](const std::string& path) { pack_ = path; },
        "init: a folder or zip (default: the built-in course)");
    options.value(
        "--seed", "NAME", [this](const std::string& seed) { seed_ = validSeed(seed); },
        "init: picks your mysteries (default: at random)");
    options.flag("--all", all_, "check: every exercise, a line for each");
    options.flag("--json", json_, "check: the feedback as JSON, a line for each");
    options.flag("--anyway", anyway_, "solution: show it before you have solved it");
    options.value(
        "--in", "PATH", [this](const std::string& path) { folder_ = path; },
        "Your course's folder (default: where you are)");
  }

  int run(Console& console) override {
    const auto inStudy = [&](int (ExerciseCommand::*act)(Study&, Console&)) {
      return [this, &console, act] {
        Study study(Workspace::around(folder_.value_or(".")), console);
        return (this->*act)(study, console);
      };
    };
    return runAction(
        "exercise",
        {{"init", "DIR [--pack PATH] [--seed NAME]", 1, 1, [&] { return init(console); }},
         {"list", "[--in PATH]", 0, 0, inStudy(&ExerciseCommand::list)},
         {"next", "[NAME] [--in PATH]", 0, 1, inStudy(&ExerciseCommand::next)},
         {"check", "[NAME | --all] [--json] [--in PATH]", 0, all_ ? 0U : 1U,
          inStudy(&ExerciseCommand::check)},
         {"watch", "[NAME] [--in PATH]", 0, 1, inStudy(&ExerciseCommand::keepChecking)},
         {"hint", "[NAME] [--in PATH]", 0, 1, inStudy(&ExerciseCommand::hint)},
         {"solution", "[NAME] [--anyway] [--in PATH]", 0, 1, inStudy(&ExerciseCommand::solution)},
         {"reset", "[NAME] [--in PATH]", 0, 1, inStudy(&ExerciseCommand::reset)},
         {"zip", "[FILE] [--in PATH]", 0, 1, inStudy(&ExerciseCommand::zip)}},
        request.operands,
        {{"--pack", pack_.has_value()},
         {"--seed", seed_.has_value()},
         {"--all", all_},
         {"--json", json_},
         {"--anyway", anyway_},
         {"--in", folder_.has_value()}});
  }

 private:
  [[nodiscard]] bool hasName() const { return request.operands.size() > 1; }
  [[nodiscard]] const course::Exercise& chosen(const Study& study) const {
    return hasName() ? study.named(request.operands[1]) : study.current();
  }

  /// A workspace that exists keeps its pack and its seed, unless the options say otherwise.
  [[nodiscard]] Workspace prepare(const std::string& folder) const {
    std::optional<Workspace> earlier;
    if (Workspace::isAt(folder)) earlier = Workspace::around(folder);
    const LoadedPack loaded =
        earlier && !pack_ ? earlier->source() : loadExercises(pack_.value_or(std::string(kBuiltInPack)));
    if (earlier) return Workspace::planned(folder, loaded, seed_.value_or(earlier->seed()));
    if (loaded.pack.seedsAreNames && !seed_)
      refuse("This course needs --seed and the name or address by which your instructor knows you.");
    return Workspace::planned(folder, loaded, seed_.value_or(freshSeed()));
  }

  int init(Console& console) const {
    const std::string& folder = request.operands[1];
    if (folder.empty()) refuse("'init' needs the name of a folder.");
    Study study(prepare(folder), console);
    study.furnish();
    const course::Pack& pack = study.workspace().pack();
    console.write(renderLesson("# " + pack.title + "\n\n" + pack.introduction, screenOf(STDOUT_FILENO)) +
                  "\n");
    study.showProgress();
    console.write(fmt::format("\nTo begin:\n  cd {}\n  paralox exercise watch\n",
                              lab::visible(lab::shellWord(folder))));
    return 0;
  }

  int list(Study& study, Console& /*console*/) {
    study.list();
    return 0;
  }

  int next(Study& study, Console& console) {
    const course::Exercise* exercise = hasName() ? &chosen(study) : study.nextToDo();
    if (exercise == nullptr) {
      study.showProgress();
      return 0;
    }
    study.showLesson(*exercise);
    console.write("Then run: paralox exercise check\n");
    return 0;
  }

  int check(Study& study, Console& console) {
    if (all_) return checkAll(study, console);
    const course::Exercise& exercise = chosen(study);
    if (json_) {
      const course::Feedback feedback = study.assess(exercise, course::Depth::Explanation);
      console.write(course::renderFeedbackJson(feedback));
      return feedback.passed ? 0 : kTestsFailed;
    }
    if (!study.check(exercise)) {
      if (!exercise.hints.empty()) console.write("\nStuck? Run: paralox exercise hint\n");
      return kTestsFailed;
    }
    const bool hasMore = study.nextToDo() != nullptr;
    console.write("\n");
    study.showProgress();
    if (hasMore) console.write("Go on with: paralox exercise next\n");
    return 0;
  }

  int checkAll(Study& study, Console& console) const {
    const lab::Screen screen = screenOf(STDOUT_FILENO);
    int status = 0;
    for (const course::Exercise& exercise : study.workspace().pack().exercises) {
      const course::Feedback feedback =
          study.assess(exercise, json_ ? course::Depth::Explanation : course::Depth::Verdict);
      if (!feedback.passed) status = kTestsFailed;
      console.write(
          json_ ? course::renderFeedbackJson(feedback)
                : course::renderStatus(feedback.passed, exercise.id + ": " + feedback.summary, screen));
    }
    if (!json_) study.showProgress();
    return status;
  }

  int keepChecking(Study& study, Console& console) {
    if (const course::Exercise* first = hasName() ? &chosen(study) : study.nextToDo()) study.select(*first);
    watch(study, console);
    return 0;
  }

  int hint(Study& study, Console& /*console*/) {
    study.hint(chosen(study));
    return 0;
  }

  int solution(Study& study, Console& /*console*/) {
    study.showSolution(chosen(study), anyway_);
    return 0;
  }

  int reset(Study& study, Console& /*console*/) {
    study.reset(chosen(study));
    return 0;
  }

  int zip(Study& study, Console& /*console*/) {
    study.bundle(hasName() ? std::filesystem::path(request.operands[1])
                           : study.workspace().root() / "answers.zip");
    return 0;
  }

  std::optional<std::string> pack_;
  std::optional<std::string> seed_;
  std::optional<std::string> folder_;
  bool all_ = false;
  bool json_ = false;
  bool anyway_ = false;
};

}  // namespace

const CommandInfo kExerciseCommand = {
    .name = "exercise",
    .usage = "ACTION [NAME]",
    .summary = "Work through a course",
    .details =
        "Actions:\n"
        "  init DIR         Make a folder to work in, or bring one up to date\n"
        "  list             Show every exercise and how far you are\n"
        "  next [NAME]      Show the lesson of the next exercise to do, or of NAME\n"
        "  check [NAME]     Check your answer; exits with 1 if it is not right yet\n"
        "  watch [NAME]     Check each time that you save\n"
        "  hint [NAME]      Show one more hint\n"
        "  solution [NAME]  Show a solution, once you have your own\n"
        "  reset [NAME]     Start an exercise again, keeping a copy of your answer\n"
        "  zip [FILE]       Put your answers in one file to hand in\n\n"
        "Without a NAME, it is the exercise that you worked on last.",
    .mostOperands = kAny,
    .mostSpecs = 0,
    .make = makeCommand<ExerciseCommand>,
    .operands = "an action, such as 'init DIR'",
};

}  // namespace paralox::cli
