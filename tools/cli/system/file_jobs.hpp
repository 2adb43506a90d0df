#pragma once

#include <unistd.h>

#include <functional>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "paralox/tools/cli/system/console.hpp"
#include "paralox/tools/cli/system/thread_pool.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {

/// A line on the terminal that names the file being waited for, and is wiped afterwards.
class Progress {
 public:
  Progress(Console& console, const std::string& text) : console_(console) {
    if (shown_) console_.writeError(lab::shortened(lab::visible(text), screenOf(STDERR_FILENO).width - 1));
  }
  ~Progress() {
    if (shown_) console_.writeError("\r\x1b[K");
  }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

 private:
  Console& console_;
  bool shown_ = screenOf(STDOUT_FILENO).colour && isTerminal(STDERR_FILENO);
};

/// Works on files on several threads, and hands the results back in order.
template <typename Result>
class FileJobs {
 public:
  /// The list must outlive this. No `threads` means one for each processor.
  FileJobs(const std::vector<std::string>& files, std::size_t threads,
           std::function<Result(const std::string&)> work)
      : files_(files), work_(std::move(work)), pool_(makeTasks(), threads) {}

  /// Gives, or throws, what the work on one file did.
  Result await(std::size_t index, Console& console) {
    const Progress progress(
        console, std::to_string(index + 1) + "/" + std::to_string(files_.size()) + " " + files_[index]);
    return results_[index].get();
  }

 private:
  std::vector<std::function<void()>> makeTasks() {
    std::vector<std::function<void()>> tasks;
    tasks.reserve(files_.size());
    for (const std::string& file : files_) {
      const auto task = std::make_shared<std::packaged_task<Result()>>([this, &file] { return work_(file); });
      results_.push_back(task->get_future());
      tasks.emplace_back([task] { (*task)(); });
    }
    return tasks;
  }

  const std::vector<std::string>& files_;
  std::function<Result(const std::string&)> work_;
  std::vector<std::future<Result>> results_;
  ThreadPool pool_;  ///< Last, so that it starts after the rest is there, and ends before the rest goes.
};

}  // namespace paralox::cli
