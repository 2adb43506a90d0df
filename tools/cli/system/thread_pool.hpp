#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace paralox::cli {

/// Runs tasks on several threads, starting them in order. The queue is Boost.Asio's. The threads are not, as
/// its own pool can't give them a stack size: see thread.hpp. Asio is slow to compile, so it stays out of
/// this header.
class ThreadPool {
 public:
  /// No task may throw. No `threads` means one for each processor.
  ThreadPool(std::vector<std::function<void()>> tasks, std::size_t threads);
  /// Drops the tasks that have not started, and waits for those that have.
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace paralox::cli
