#include "paralox/tools/cli/system/interrupts.hpp"

#include <sys/select.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace paralox::cli {
namespace {

constexpr int kPatience = 3;

std::atomic<Interrupts*> current = nullptr;

std::mutex holding;
std::atomic<int> heldSignal = 0;

void holdSignal(int signal) { heldSignal = signal; }

}  // namespace

Interrupts::Interrupts(std::initializer_list<int> signals, std::function<void()> onSignal)
    : onSignal_(std::move(onSignal)) {
  current = this;
  for (const int signal : signals) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = handle;
    sigaction(signal, &action, nullptr);
    handled_.push_back(signal);
  }
}

Interrupts::~Interrupts() {
  for (const int signal : handled_) std::signal(signal, SIG_DFL);
  current = nullptr;
}

int Interrupts::take() {
  count_ = 0;
  return last_.exchange(0);
}

bool Interrupts::awaitInput() {
  // Signals are blocked between the look and the wait, or one that came just then would be missed.
  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &usual);
  fd_set input;
  FD_ZERO(&input);
  FD_SET(STDIN_FILENO, &input);
  const Interrupts* self = current;
  const bool interrupted =
      (self != nullptr && self->last_ != 0) ||
      (pselect(STDIN_FILENO + 1, &input, nullptr, nullptr, nullptr, &usual) < 0 && errno == EINTR);
  pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  return !interrupted;
}

void Interrupts::handle(int signal) {
  Interrupts& self = *current;
  if (++self.count_ == kPatience) endBySignal(signal);
  self.last_ = signal;
  self.onSignal_();
}

HeldSignals::HeldSignals() : lock_(holding) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ}) {
    sigaction(signal, nullptr, &earlier_[signal]);
    if (earlier_[signal].sa_handler == SIG_IGN) continue;
    struct sigaction action {};
    // With SIGXFSZ ignored, a write past `ulimit -f` fails as it would on a full disk.
    action.sa_handler = signal == SIGXFSZ ? SIG_IGN : holdSignal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

HeldSignals::~HeldSignals() {
  for (const auto& [signal, action] : earlier_) sigaction(signal, &action, nullptr);
  if (const int signal = heldSignal.exchange(0); signal != 0) std::raise(signal);
}

bool HeldSignals::isWaiting() { return heldSignal != 0; }

void endBySignal(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t blocked;
  sigemptyset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  std::raise(signal);
  std::_Exit(128 + signal);
}

}  // namespace paralox::cli
