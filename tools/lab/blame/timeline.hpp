#pragma once

#include <array>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "paralox/tools/lab/blame/counterparts.hpp"

namespace paralox::lab {

/// One operation, as each of two runs did it.
using EventPair = std::array<const Event*, 2>;

/// Numbers events for `align`, so that two get one number if they do the same piece of code, reached by the
/// same chain of calls. Without the chain, a call that only one run makes would be paired with the other
/// run's next call of that function, and with it the objects that the two calls make.
class StepKeys {
 public:
  /// Give it each run's events in order, one run after another.
  std::uint32_t of(const Event& event);
  /// For a step that is no event, such as a print.
  std::uint32_t ofLine(std::uint32_t line) { return number({0, line, 0, std::nullopt}); }

 private:
  /// The key of the call, or 0; the offset and length; and the kind.
  using Place = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::optional<Event::Kind>>;

  std::uint32_t number(const Place& place) {
    return keys_.try_emplace(place, static_cast<std::uint32_t>(keys_.size() + 1)).first->second;
  }

  std::map<Place, std::uint32_t> keys_;
  std::vector<std::uint32_t> latest_;  ///< By depth. All but the last are calls in progress.
};

/// Two runs side by side, as `diff` would lay them.
class Timeline {
 public:
  /// How far apart the runs are at a step.
  enum class Gap {
    None,
    OneSided,  ///< Only one run did it.
    Latent,    ///< It gave another function or used another place, which may never matter.
    Manifest,  ///< It had another value, ran another function, or failed.
  };
  struct Step {
    EventPair events;  ///< Null for a run that did not do it.
    Gap gap;
    /// A function took over this write, or a model's wrapped this call, in one run. That is only latent, but
    /// what the model's own code does makes no events, so it is the cause wherever no other shows. The same
    /// goes for a construction that ran code in one run only, such as a variable's initializer.
    bool isIntercepted = false;

    [[nodiscard]] const Event& either() const { return *(events[0] != nullptr ? events[0] : events[1]); }
    /// Whether it differs, and handled `one` in the first run where it handled `other` in the second.
    [[nodiscard]] bool carries(const ValueInfo& one, const ValueInfo& other) const;
  };

  Timeline(std::span<const Event> first, std::span<const Event> second);

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const Counterparts& counterparts() const { return counterparts_; }
  [[nodiscard]] bool haveSameOperands(const Event& one, const Event& other) const;

 private:
  [[nodiscard]] Gap gapBetween(const Event& one, const Event& other) const;

  void markInterceptions();
  [[nodiscard]] bool runsMoreInOne(std::size_t at) const;

  Counterparts counterparts_;
  std::vector<Step> steps_;
};

}  // namespace paralox::lab
