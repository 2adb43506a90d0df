#pragma once

#include <cstdint>

#include "paralox/core/observe/observer.hpp"
#include "paralox/tools/lab/run/limits.hpp"

namespace paralox::lab {

/// An observed run is slow, so it gets fewer steps.
inline constexpr Limits kWatchedLimits = {
    .run = {.maxSteps = 1'000'000, .maxMemory = Limits{}.run.maxMemory}};

/// Most tools pass over details, but one statement can make any number of closures, and each takes time.
inline constexpr std::uint64_t kDetailsForEachStep = 100;

/// An observer that holds the events to the step limit too. They are what takes the time, and one turn of a
/// loop can have any number of them.
class Watcher : public Observer {
 public:
  explicit Watcher(const RunOptions& options) : options_(options) { options_.observer = this; }
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  /// The options to give the session that it is to watch.
  [[nodiscard]] const RunOptions& runOptions() const { return options_; }
  void observe(const Event& event) final;

 private:
  virtual void see(const Event& event) = 0;

  RunOptions options_;
  std::uint64_t events_ = 0;
  std::uint64_t details_ = 0;
};

}  // namespace paralox::lab
