#pragma once

#include <functional>
#include <memory>

// The compiler recurses once for each level of nesting, so the deepest source takes a few MiB of C++ stack.
// A system may give far less: macOS gives a new thread 512 KiB, and `ulimit -s` shrinks the main one too.
// So every thread of the command line comes from here, where its stack is given a size.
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
  struct Handle;
  std::unique_ptr<Handle> handle_;
};

/// For `main`: calls `work` with stack enough for any source, and gives its result. Signals reach `work` as
/// they would reach the main thread.
int withEnoughStack(const std::function<int()>& work);

}  // namespace paralox::cli
