#pragma once

#include <optional>
#include <vector>

#include "paralox/core/observe/event.hpp"
#include "paralox/core/observe/snapshot.hpp"
#include "paralox/tools/api/setup.hpp"

namespace paralox::api {

/// A point at which a run can be halted and looked at.
struct Moment {
  enum class Kind : std::uint8_t { Event, Print, End };
  Kind kind;
  std::size_t events;  ///< How many there have been, with this one.
  std::size_t prints;
};

/// One observed run.
struct Trail {
  std::vector<Event> events;
  std::vector<Moment> moments;
  lab::Transcript transcript;
  bool isCut = false;  ///< The run is longer than what is followed.

  /// Null unless the moment is an event.
  [[nodiscard]] const Event* eventAt(std::size_t moment) const;
  /// The code that was running. For a print, the event before it gives the place.
  [[nodiscard]] Span spanAt(std::size_t moment) const;
};

/// Runs of one program under several variants, laid side by side as steps that all take together.
class Walk {
 public:
  struct Step {
    /// For each variant, its moment; none while it waits for the others.
    std::vector<std::optional<std::size_t>> moments;
    bool differs = false;
  };

  static constexpr std::size_t kMostMoments = 10'000;

  explicit Walk(const page::Setup& request);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const std::vector<Trail>& trails() const { return trails_; }
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  /// The step that `compare` blames for the difference between two variants.
  [[nodiscard]] std::optional<std::size_t> partingOf(std::size_t one, std::size_t other) const;
  /// The first of those. If the results agree, the first step that differs at all.
  [[nodiscard]] std::optional<std::size_t> firstParting() const;
  /// Runs the program again, up to that moment.
  [[nodiscard]] Snapshot snapshotAt(std::size_t variant, std::size_t moment,
                                    const Snapshot::Limits& size) const;

 private:
  struct Parting {
    std::size_t one;
    std::size_t other;
    std::size_t step;
  };

  void interleave();
  void markDifferences();
  void findPartings();
  void dropDullSteps();

  Setup setup_;
  std::vector<Trail> trails_;
  std::vector<Step> steps_;
  std::vector<Parting> partings_;
};

}  // namespace paralox::api
