#include "interrupts.hpp"

#include <csignal>
#include <cstdlib>
#include <utility>

namespace paralox::cli {
namespace {

constexpr int kPatience = 3;

std::atomic<Interrupts*> current = nullptr;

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

void Interrupts::handle(int signal) {
  Interrupts& self = *current;
  if (++self.count_ == kPatience) endBySignal(signal);
  self.last_ = signal;
  self.onSignal_();
}

void endBySignal(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t blocked;
  sigemptyset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  std::raise(signal);
  std::_Exit(128 + signal);
}

}  // namespace paralox::cli
