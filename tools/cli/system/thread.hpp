#pragma once

#include <pthread.h>

#include <functional>

// The compiler recurses once for each level of nesting, so the deepest source takes a few MiB of C++ stack.
// A system may give far less: macOS gives a new thread 512 KiB, and `ulimit -s` shrinks the main one too.
// So every thread of the command line comes from here, where its stack is given a size. `std::thread`
// can't do that, and a packaged Boost.Thread works only with the C++ library that it was compiled for.
namespace paralox::cli {

/// A thread with stack enough for any source. Its destructor waits for it to end.
class Thread {
 public:
  /// `work` must not throw.
  explicit Thread(std::function<void()> work);
  ~Thread();
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

 private:
  std::function<void()> work_;
  pthread_t thread_{};
};

/// For `main`: calls `work` with stack enough for any source, and gives its result. Signals reach `work` as
/// they would reach the main thread.
int withEnoughStack(const std::function<int()>& work);

}  // namespace paralox::cli
