#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "commands.hpp"
#include "files.hpp"
#include "paralox/tools/lab/catalog.hpp"
#include "paralox/tools/lab/text.hpp"
#include "paralox/tools/lab/verdict_view.hpp"
#include "status.hpp"

namespace paralox::cli {
namespace {

using Verdicts = std::vector<lab::Verdict>;

/// Tests files on several threads, and hands their verdicts back in order.
class TestRunner {
 public:
  TestRunner(const std::vector<std::string>& files, const Catalog& catalog, const Request& request) {
    for (const std::string& file : files) {
      tasks_.emplace_back([&] {
        return lab::testProgram(readProgram(file), catalog, request.specs, request.limits(kRecordedLimits));
      });
      results_.push_back(tasks_.back().get_future());
    }
    const std::size_t jobs = request.jobs != 0 ? request.jobs : std::thread::hardware_concurrency();
    while (workers_.size() < std::clamp<std::size_t>(jobs, 1, files.size())) {
      workers_.push_back(std::async(std::launch::async, [this] {
        for (std::size_t index = next_++; index < tasks_.size(); index = next_++) tasks_[index]();
      }));
    }
  }
  ~TestRunner() { next_ = tasks_.size(); }
  TestRunner(const TestRunner&) = delete;
  TestRunner& operator=(const TestRunner&) = delete;

  Verdicts verdictsOf(std::size_t index) { return results_[index].get(); }

 private:
  std::vector<std::packaged_task<Verdicts()>> tasks_;
  std::vector<std::future<Verdicts>> results_;
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::future<void>> workers_;  // Last, so that they are joined before the rest goes.
};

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

}  // namespace

int testCommand(const Request& request, Console& console) {
  const Catalog catalog = lab::standardCatalog();
  lab::parseVariants(catalog, request.specs);  // A mistyped --as is one usage error, not a failure a file.
  const std::vector<std::string> files = findPrograms(request.operands, request.excluded);
  if (files.empty())
    throw CommandError(kUnreadable,
                       "There are no .lox files to test in " + lab::listed(request.operands, "or") + ".");

  const lab::Screen screen = screenOf(STDOUT_FILENO);
  std::size_t passed = 0;
  std::size_t failed = 0;
  TestRunner runner(files, catalog, request);
  for (std::size_t index = 0; index < files.size() && console.outputError() == 0; ++index) {
    const std::string& file = files[index];
    Verdicts verdicts;
    try {
      const Progress progress(console,
                              std::to_string(index + 1) + "/" + std::to_string(files.size()) + " " + file);
      verdicts = runner.verdictsOf(index);
    } catch (const CommandError& unreadable) {
      console.complain(unreadable.what());
      ++failed;
    }
    for (const lab::Verdict& verdict : verdicts) {
      ++(verdict.passed() ? passed : failed);
      if (request.verbose || !verdict.passed()) console.write(lab::renderVerdict(file, verdict, screen));
    }
  }
  const std::string totals = std::to_string(passed) + " passed, " + std::to_string(failed) + " failed";
  console.write(screen.paint(failed == 0 ? lab::Tone::Good : lab::Tone::Bad, totals) + "\n");
  return failed == 0 ? 0 : kTestsFailed;
}

}  // namespace paralox::cli
