#include "paralox/tools/cli/system/thread_pool.hpp"

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <deque>
#include <thread>

#include "paralox/tools/cli/system/thread.hpp"

namespace paralox::cli {

struct ThreadPool::State {
  boost::asio::io_context queue;
  std::deque<Thread> workers;  ///< Last, so that they are joined before the queue goes.
};

ThreadPool::ThreadPool(std::vector<std::function<void()>> tasks, std::size_t threads)
    : state_(std::make_unique<State>()) {
  // All are queued before any worker starts, so each worker simply ends when it finds no more.
  for (std::function<void()>& task : tasks) boost::asio::post(state_->queue, std::move(task));
  if (threads == 0) threads = std::max(std::thread::hardware_concurrency(), 1U);
  while (state_->workers.size() < std::min(threads, tasks.size()))
    state_->workers.emplace_back([&queue = state_->queue] { queue.run(); });
}

ThreadPool::~ThreadPool() { state_->queue.stop(); }

}  // namespace paralox::cli
