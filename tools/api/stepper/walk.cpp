#include "paralox/tools/api/stepper/walk.hpp"

#include <algorithm>
#include <deque>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/min_element.hpp>

#include "paralox/core/host/errors.hpp"
#include "paralox/tools/lab/blame/event_record.hpp"
#include "paralox/tools/lab/blame/parting.hpp"
#include "paralox/tools/lab/compare/alignment.hpp"
#include "paralox/tools/lab/compare/answer.hpp"
#include "paralox/tools/lab/compare/comparison.hpp"
#include "paralox/tools/lab/run/watcher.hpp"

namespace paralox::api {
namespace {

/// Follows a run for so many moments. The same program and count always halt at the same place.
class Follower final : public lab::Watcher {
 public:
  Follower(const Setup& setup, const Variant& variant, std::size_t most, std::optional<Snapshot::Limits> size)
      : Watcher({.maxSteps = lab::kWatchedLimits.run.maxSteps, .maxMemory = setup.limits.run.maxMemory}),
        most_(most),
        size_(size),
        input_(setup.openInput()),
        recorder_(setup.limits.maxOutput, [this](std::size_t prints) { printed(prints); }),
        session_(variant.semantics(), recorder_, runOptions()) {
    recorder_.begin(input_);
    trail.transcript.outcome = session_.run(setup.source);
    trail.transcript.printed = recorder_.finish();
    trail.events = record_.take();
    trail.moments.push_back({Moment::Kind::End, events_, prints_});
    if (size_ && !trail.isCut && trail.transcript.outcome.diagnostics.empty())
      snapshot = session_.snapshot(*size_);
  }

  Trail trail;
  Snapshot snapshot;

 private:
  void see(const Event& event) override {
    if (!size_) record_.add(event);
    if (event.isDetail()) return;
    ++events_;
    reach(Moment::Kind::Event);
  }

  void printed(std::size_t prints) {
    prints_ = prints;
    reach(Moment::Kind::Print);
  }

  void reach(Moment::Kind kind) {
    trail.moments.push_back({kind, events_, prints_});
    if (trail.moments.size() < most_) return;
    if (size_) snapshot = session_.snapshot(*size_);
    trail.isCut = true;
    throw Halt(HaltCause::Host, "The stepper follows a run no further.");
  }

  std::size_t most_;
  std::optional<Snapshot::Limits> size_;
  lab::EventRecord record_{most_};
  std::size_t events_ = 0;
  std::size_t prints_ = 0;
  lab::SharedInput input_;
  lab::Recorder recorder_;
  Session session_;
};

/// The events up to an item of the run's answer.
lab::EventLog logTo(const Trail& trail, std::size_t item) {
  lab::EventLog log{.events = trail.events, .isCut = trail.isCut};
  for (const Moment& moment : trail.moments) {
    if (moment.kind != Moment::Kind::Print) continue;
    if (moment.prints > item) return {log.events.first(moment.events), log.agreed, false};
    log.agreed = moment.events;
  }
  return log;
}

/// What the user sees of a moment that is no event: a print, or how the run ended.
lab::Cell cellAt(const Trail& trail, std::size_t moment) {
  const Moment& at = trail.moments[moment];
  return at.kind == Moment::Kind::Print ? lab::cellOf(trail.transcript.printed[at.prints - 1])
                                        : lab::endingOf(trail.transcript.outcome);
}

}  // namespace

const Event* Trail::eventAt(std::size_t moment) const {
  return moments[moment].kind == Moment::Kind::Event ? &events[moments[moment].events - 1] : nullptr;
}

Span Trail::spanAt(std::size_t moment) const {
  const Moment& at = moments[moment];
  if (at.kind == Moment::Kind::Event) return events[at.events - 1].span;
  if (at.kind == Moment::Kind::Print) return {transcript.printed[at.prints - 1].line, 0, 0};
  const Outcome& outcome = transcript.outcome;
  if (!outcome.diagnostics.empty()) return outcome.diagnostics.front().underlined();
  return outcome.failure && !outcome.failure->trace.empty() ? outcome.failure->trace.front().span : Span{};
}

Walk::Walk(const page::Setup& request) : setup_(request) {
  for (const Variant& variant : setup_.variants)
    trails_.push_back(std::move(Follower(setup_, variant, kMostMoments, std::nullopt).trail));
  interleave();
  markDifferences();
  findPartings();
  dropDullSteps();
}

// Moments share a step if they run the same code by the same calls. Where runs go separate ways, they take
// their next moments together until they meet again.
void Walk::interleave() {
  lab::StepKeys numbering;
  std::vector<std::uint32_t> stepKeys;
  for (std::size_t run = 0; run < trails_.size(); ++run) {
    const Trail& trail = trails_[run];
    std::vector<std::uint32_t> keys;
    for (std::size_t moment = 0; moment + 1 < trail.moments.size(); ++moment) {
      const Event* event = trail.eventAt(moment);
      keys.push_back(event != nullptr ? numbering.of(*event) : numbering.ofLine(trail.spanAt(moment).line));
    }

    std::vector<Step> merged;
    std::vector<std::uint32_t> mergedKeys;
    std::deque<std::size_t> loneSteps;
    std::deque<std::size_t> loneMoments;
    const auto add = [&](std::optional<std::size_t> step, std::optional<std::size_t> moment) {
      merged.push_back(step ? std::move(steps_[*step]) : Step{decltype(Step::moments)(trails_.size())});
      merged.back().moments[run] = moment;
      mergedKeys.push_back(step ? stepKeys[*step] : keys[*moment]);
    };
    const auto take = [](std::deque<std::size_t>& queue) -> std::optional<std::size_t> {
      if (queue.empty()) return std::nullopt;
      const std::size_t first = queue.front();
      queue.pop_front();
      return first;
    };
    const auto addLoners = [&] {
      while (!loneSteps.empty() || !loneMoments.empty()) add(take(loneSteps), take(loneMoments));
    };
    for (const auto& [step, moment] : lab::align(stepKeys, keys)) {
      if (step && moment) {
        addLoners();
        add(step, moment);
      } else {
        (step ? loneSteps : loneMoments).push_back(step ? *step : *moment);
      }
    }
    addLoners();
    steps_ = std::move(merged);
    stepKeys = std::move(mergedKeys);
  }

  Step& last = steps_.emplace_back();
  for (const Trail& trail : trails_) last.moments.emplace_back(trail.moments.size() - 1);
}

// Each run is set against the first.
void Walk::markDifferences() {
  for (std::size_t run = 1; run < trails_.size(); ++run) {
    lab::Counterparts counterparts;
    const auto agree = [&](std::size_t first, std::size_t own) {
      const Event* one = trails_[0].eventAt(first);
      const Event* other = trails_[run].eventAt(own);
      if (one == nullptr || other == nullptr)
        return one == other && cellAt(trails_[0], first).agreesWith(cellAt(trails_[run], own));
      if (one->kind == other->kind && one->span == other->span) counterparts.meet(*one, *other);
      return counterparts.same(*one, *other);
    };
    for (Step& step : steps_) {
      if (!step.moments[0] || !step.moments[run] || !agree(*step.moments[0], *step.moments[run]))
        step.differs = true;
    }
  }
}

void Walk::findPartings() {
  std::vector<lab::Answer> answers;
  for (const Trail& trail : trails_) answers.push_back(lab::answerOf(trail.transcript));
  for (std::size_t other = 1; other < trails_.size(); ++other) {
    for (std::size_t one = 0; one < other; ++one) {
      const auto item = lab::firstDifference(answers[one], answers[other]);
      if (!item) continue;
      const Trail& trail = trails_[one];
      const auto events = lab::findParting(logTo(trail, *item), logTo(trails_[other], *item));
      // Failing an operation to blame, they part where the answers do. A refused program parts at once.
      const auto isParting = [&](const Step& step) {
        if (trail.moments.size() == 1 || trails_[other].moments.size() == 1) return true;
        if (!events.empty()) {
          const std::size_t side = events[0][0] != nullptr ? 0 : 1;
          const std::size_t run = side == 0 ? one : other;
          return step.moments[run] && trails_[run].eventAt(*step.moments[run]) == events[0][side];
        }
        const auto hasAnswered = [&](std::size_t run) {
          return step.moments[run] && trails_[run].moments[*step.moments[run]].prints > *item;
        };
        return hasAnswered(one) || hasAnswered(other) || &step == &steps_.back();
      };
      partings_.push_back(
          {one, other, static_cast<std::size_t>(ranges::find_if(steps_, isParting) - steps_.begin())});
    }
  }
}

// A step is dull if it only reads variables on which the runs agree, or only starts a statement whose next
// step is on the same line.
void Walk::dropDullSteps() {
  std::vector<Step> kept;
  std::vector<std::uint32_t> nextLines(trails_.size());
  std::vector<std::size_t> keptAfter(steps_.size());
  for (std::size_t index = steps_.size(); index-- > 0;) {
    Step& step = steps_[index];
    bool isDull = ranges::count(partings_, index, &Parting::step) == 0 && index + 1 < steps_.size();
    for (std::size_t run = 0; run < trails_.size() && isDull; ++run) {
      if (!step.moments[run]) continue;
      const Event* event = trails_[run].eventAt(*step.moments[run]);
      isDull = event != nullptr && !event->error &&
               ((event->kind == Event::Kind::Variable && !step.differs) ||
                (event->kind == Event::Kind::Statement && event->span.line == nextLines[run]));
    }
    keptAfter[index] = kept.size();
    if (isDull) continue;
    for (std::size_t run = 0; run < trails_.size(); ++run) {
      if (step.moments[run]) nextLines[run] = trails_[run].spanAt(*step.moments[run]).line;
    }
    kept.push_back(std::move(step));
  }
  for (Parting& parting : partings_) parting.step = kept.size() - 1 - keptAfter[parting.step];
  steps_.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
}

std::optional<std::size_t> Walk::partingOf(std::size_t one, std::size_t other) const {
  for (const Parting& parting : partings_) {
    if (std::minmax(one, other) == std::minmax(parting.one, parting.other)) return parting.step;
  }
  return firstParting();
}

std::optional<std::size_t> Walk::firstParting() const {
  if (!partings_.empty()) return ranges::min_element(partings_, {}, &Parting::step)->step;
  const auto first = ranges::find_if(steps_, &Step::differs);
  return first != steps_.end() ? std::optional<std::size_t>(first - steps_.begin()) : std::nullopt;
}

Snapshot Walk::snapshotAt(std::size_t variant, std::size_t moment, const Snapshot::Limits& size) const {
  return Follower(setup_, setup_.variants[variant], std::min(moment + 1, kMostMoments), size).snapshot;
}

}  // namespace paralox::api
