#pragma once

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "paralox/tools/cli/system/console.hpp"
#include "paralox/tools/cli/system/thread.hpp"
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
  /// There must be a file, and the list must outlive this. No `threads` means one for each processor.
  FileJobs(const std::vector<std::string>& files, std::size_t threads,
           const std::function<Result(const std::string&)>& work)
      : files_(files) {
    for (const std::string& file : files) {
      tasks_.emplace_back([work, &file] { return work(file); });
      results_.push_back(tasks_.back().get_future());
    }
    if (threads == 0) threads = std::thread::hardware_concurrency();
    while (workers_.size() < std::clamp<std::size_t>(threads, 1, files.size())) {
      workers_.emplace_back([this] {
        for (std::size_t index = next_++; index < tasks_.size(); index = next_++) tasks_[index]();
      });
    }
  }
  ~FileJobs() { next_ = tasks_.size(); }
  FileJobs(const FileJobs&) = delete;
  FileJobs& operator=(const FileJobs&) = delete;

  /// Gives, or throws, what the work on one file did.
  Result await(std::size_t index, Console& console) {
    const Progress progress(
        console, std::to_string(index + 1) + "/" + std::to_string(files_.size()) + " " + files_[index]);
    return results_[index].get();
  }

 private:
  const std::vector<std::string>& files_;
  std::vector<std::packaged_task<Result()>> tasks_;
  std::vector<std::future<Result>> results_;
  std::atomic<std::size_t> next_ = 0;
  std::deque<Thread> workers_;  // Last, so that they are joined before the rest goes.
};

}  // namespace paralox::cli
