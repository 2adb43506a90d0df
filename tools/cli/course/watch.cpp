#include "paralox/tools/cli/course/watch.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

#include "paralox/tools/cli/system/interrupts.hpp"

namespace paralox::cli {
namespace {

// Reading a few dozen small files this often costs next to nothing. Unlike file events, it also works on
// shared folders, and with editors that save by renaming.
constexpr int kMillisecondsBetweenLooks = 150;
constexpr char kEndOfInputKey = '\x04';

/// While it lives, a terminal hands over keys as they are pressed.
class Keyboard {
 public:
  Keyboard() : isTerminal_(tcgetattr(STDIN_FILENO, &usual_) == 0) {
    termios direct = usual_;
    direct.c_lflag &= ~tcflag_t{ICANON | ECHO};
    if (isTerminal_) tcsetattr(STDIN_FILENO, TCSANOW, &direct);
  }
  ~Keyboard() {
    if (isTerminal_) tcsetattr(STDIN_FILENO, TCSANOW, &usual_);
  }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  /// Waits a moment for a key, and gives 0 if none comes.
  char key() {
    char pressed = 0;
    if (poll(&input_, 1, kMillisecondsBetweenLooks) <= 0 || read(input_.fd, &pressed, 1) == 1) return pressed;
    input_.fd = -1;  // Without input there are still files to watch.
    return isTerminal_ ? kEndOfInputKey : pressed;
  }

 private:
  termios usual_ = {};
  bool isTerminal_;
  pollfd input_ = {STDIN_FILENO, POLLIN, 0};
};

class Watch {
 public:
  Watch(Study& study, Console& console)
      : study_(study), console_(console), checked_(answers()), seen_(checked_) {
    const course::Exercise& exercise = study_.current();
    study_.isStarted(exercise) ? check(exercise) : teach(exercise);
  }

  /// False once the student wants to stop.
  bool obey(char key) {
    switch (key) {
      case 'q':
      case kEndOfInputKey: return false;
      case 'c': check(study_.current()); break;
      case 'l': teach(study_.current()); break;
      case 'n': moveOn(); break;
      case 's': teach(following()); break;
      case 'h':
        console_.write("\n");
        study_.hint(study_.current());
        prompt();
        break;
      default: break;
    }
    return true;
  }

  /// An answer is checked once it has looked the same twice, so never in the middle of being saved.
  void look() {
    const Answers now = answers();
    for (std::size_t index = 0; index < now.size(); ++index) {
      if (now[index] == checked_[index] || now[index] != seen_[index]) continue;
      checked_[index] = now[index];
      check(exercises()[index]);
    }
    seen_ = now;
  }

 private:
  using Answers = std::vector<std::optional<std::string>>;

  [[nodiscard]] const std::vector<course::Exercise>& exercises() const {
    return study_.workspace().pack().exercises;
  }

  [[nodiscard]] Answers answers() const {
    Answers all;
    for (const course::Exercise& exercise : exercises()) all.push_back(study_.answerTo(exercise));
    return all;
  }

  [[nodiscard]] const course::Exercise& following() const {
    return exercises()[static_cast<std::size_t>(&study_.current() - exercises().data() + 1) %
                       exercises().size()];
  }

  void moveOn() {
    const course::Exercise* next = study_.nextToDo();
    next == nullptr || next == &study_.current() ? check(study_.current()) : teach(*next);
  }

  void turnPage() { console_.write(screenOf(STDOUT_FILENO).colour ? "\x1b[H\x1b[2J" : "\n"); }

  void check(const course::Exercise& exercise) {
    turnPage();
    study_.check(exercise);
    prompt();
  }

  void teach(const course::Exercise& exercise) {
    turnPage();
    study_.showLesson(exercise);
    prompt();
  }

  void prompt() {
    const bool isDone = study_.isDone(study_.current(), study_.workspace().record());
    console_.write("\n");
    study_.showProgress();
    console_.write(std::string("Save to check, or press: ") + (isDone ? "n next" : "h hint, s skip") +
                   ", l lesson, c check, q quit\n");
  }

  Study& study_;
  Console& console_;
  Answers checked_;
  Answers seen_;
};

/// Gives the signal that ended it, or 0.
int watchUntilStopped(Study& study, Console& console) {
  Interrupts interrupts({SIGINT, SIGTERM, SIGHUP}, [] {});
  Keyboard keyboard;
  for (Watch session(study, console); console.outputError() == 0 && session.obey(keyboard.key());
       session.look()) {
    if (const int signal = interrupts.take(); signal != 0) return signal;
  }
  return 0;
}

}  // namespace

void watch(Study& study, Console& console) {
  if (const int signal = watchUntilStopped(study, console); signal != 0) endBySignal(signal);
}

}  // namespace paralox::cli
