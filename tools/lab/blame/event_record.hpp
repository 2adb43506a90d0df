#pragma once

#include <cstddef>
#include <vector>

#include "paralox/core/observe/event.hpp"

namespace paralox::lab {

/// Keeps a run's operations, to be set beside those of another run.
///
/// Under one model a read takes a value from a slot, and under another it runs a function. So that the two
/// can be compared, a Return that completes a read is not kept as a step of its own, but gives the read its
/// value.
class EventRecord {
 public:
  /// `most` is how many events the caller will keep at most.
  explicit EventRecord(std::size_t most) : most_(most) {}

  /// The copy that is kept. Null for a detail, which makes no step.
  Event* add(const Event& event) {
    if (event.kind == Event::Kind::Return && event.returnsTo == Event::Kind::Read)
      events_[readAtDepth_[event.depth]].value = event.value;
    if (event.isDetail()) return nullptr;
    if (event.kind == Event::Kind::Read && event.callee) {
      readAtDepth_.resize(event.depth + 1);
      readAtDepth_.back() = events_.size();
    }
    // A long run gets all its room at once. Growing by steps would hold two copies at a time.
    if (events_.size() == kShortRun) events_.reserve(most_);
    return &events_.emplace_back(event);
  }

  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  [[nodiscard]] std::vector<Event> take() { return std::move(events_); }

 private:
  static constexpr std::size_t kShortRun = 2048;

  std::size_t most_;
  std::vector<Event> events_;
  std::vector<std::size_t> readAtDepth_;  ///< The reads that wait for their functions.
};

}  // namespace paralox::lab
