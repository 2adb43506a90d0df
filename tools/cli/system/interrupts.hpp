#pragma once

#include <atomic>
#include <csignal>
#include <functional>
#include <initializer_list>
#include <map>
#include <mutex>
#include <vector>

// Ctrl-C has three meanings here. It ends most commands, it ends only the current entry of the REPL, and
// while files are being saved it must wait. This has the signal handling for the last two.
namespace paralox::cli {

/// While it lives, the given signals call a function and break off any wait for input. There is one at a
/// time. If three signals come with no `take` between them, the process is stuck and the third ends it.
class Interrupts {
 public:
  /// `onSignal` runs in the signal handler.
  Interrupts(std::initializer_list<int> signals, std::function<void()> onSignal);
  ~Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;

  /// The signal that came since the last call, or 0.
  int take();

  /// Waits until standard input can be read. False if a signal comes first, or has come and is not yet taken.
  static bool awaitInput();

 private:
  static void handle(int signal);

  std::function<void()> onSignal_;
  std::vector<int> handled_;
  std::atomic<int> last_ = 0;
  std::atomic<int> count_ = 0;
};

/// While it lives, a signal that would end the process waits, on whichever thread it comes. It takes effect
/// afterwards. A second thread that wants one waits for the first.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  static bool isWaiting();

 private:
  std::lock_guard<std::mutex> lock_;
  std::map<int, struct sigaction> earlier_;
};

/// Ends the process as that signal does by default, which tells a calling shell to stop as well.
[[noreturn]] void endBySignal(int signal);

}  // namespace paralox::cli
