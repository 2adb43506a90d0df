#include "thread.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <boost/thread/thread_only.hpp>
#include <csignal>
#include <utility>

namespace paralox::cli {
namespace {

/// Twice what the deepest source needs, and just under what Linux and macOS give a main thread.
constexpr rlim_t kEnoughStack = 8'000'000;

/// What `ulimit -s` says.
rlim_t systemStack() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return limit.rlim_cur;
}

boost::thread::attributes withSizedStack() {
  // A build with sanitizers has larger frames, and is run with a larger limit.
  const rlim_t system = systemStack();
  boost::thread::attributes attributes;
  attributes.set_stack_size(system == RLIM_INFINITY ? kEnoughStack : std::max(system, kEnoughStack));
  return attributes;
}

}  // namespace

struct Thread::Handle {
  boost::thread thread;
};

Thread::Thread(std::function<void()> work)
    : handle_(std::make_unique<Handle>(Handle{boost::thread(withSizedStack(), std::move(work))})) {}

// NOLINTNEXTLINE(bugprone-exception-escape): joining fails only for a thread that joins itself.
Thread::~Thread() { handle_->thread.join(); }

int withEnoughStack(const std::function<int()>& work) {
  // A second thread would slow the start of every script, so the usual main thread does the work itself.
  if (systemStack() >= kEnoughStack) return work();

  // Ctrl-C must break off the thread that waits for input, so this one takes no signals from now on.
  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &usual);
  int result = 0;
  {
    const Thread thread([&] {
      pthread_sigmask(SIG_SETMASK, &usual, nullptr);
      result = work();
    });
  }
  return result;
}

}  // namespace paralox::cli
