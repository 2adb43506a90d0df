#include "paralox/tools/cli/system/thread.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>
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

std::size_t stackSize() {
  // A build with sanitizers has larger frames, and is run with a larger limit.
  const rlim_t system = systemStack();
  const rlim_t size = system == RLIM_INFINITY ? kEnoughStack : std::max(system, kEnoughStack);
  // macOS takes only whole pages.
  const auto page = static_cast<rlim_t>(sysconf(_SC_PAGESIZE));
  return (size + page - 1) / page * page;
}

void* runWork(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize());
  const int error = pthread_create(&thread_, &attributes, runWork, &work_);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "Can't start a thread");
}

Thread::~Thread() { pthread_join(thread_, nullptr); }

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
