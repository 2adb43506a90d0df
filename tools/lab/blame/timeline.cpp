#include "paralox/tools/lab/blame/timeline.hpp"

#include <algorithm>
#include <range/v3/algorithm/equal.hpp>
#include <range/v3/algorithm/transform.hpp>

#include "paralox/tools/lab/compare/alignment.hpp"

namespace paralox::lab {

std::uint32_t StepKeys::of(const Event& event) {
  latest_.resize(event.depth);
  const std::uint32_t call = latest_.empty() ? 0 : latest_.back();
  return latest_.emplace_back(number({call, event.span.offset, event.span.length, event.kind}));
}

bool Timeline::Step::carries(const ValueInfo& one, const ValueInfo& other) const {
  if (gap < Gap::Latent) return false;
  const Event& first = *events[0];
  const Event& second = *events[1];
  const auto areThey = [&](const ValueInfo& left, const ValueInfo& right) {
    return isIdentical(left, one) && isIdentical(right, other);
  };
  for (const auto part : {&Event::subject, &Event::value, &Event::target}) {
    // Where a write put its value is no value that it hands on.
    if (part == &Event::target && first.kind == Event::Kind::Write) continue;
    if (first.*part && second.*part && areThey(*(first.*part), *(second.*part))) return true;
  }
  for (std::size_t index = 0; index < std::min(first.arguments.size(), second.arguments.size()); ++index) {
    if (areThey(first.arguments[index], second.arguments[index])) return true;
  }
  return false;
}

Timeline::Timeline(std::span<const Event> first, std::span<const Event> second) {
  StepKeys stepKeys;
  const auto keysOf = [&](std::span<const Event> events) {
    std::vector<std::uint32_t> keys(events.size());
    ranges::transform(events, keys.begin(), [&](const Event& event) { return stepKeys.of(event); });
    return keys;
  };
  const std::vector<std::uint32_t> firstKeys = keysOf(first);
  for (const auto& [left, right] : align(firstKeys, keysOf(second))) {
    const EventPair events = {left ? &first[*left] : nullptr, right ? &second[*right] : nullptr};
    if (left && right) counterparts_.meet(first[*left], second[*right]);
    steps_.push_back({events, left && right ? gapBetween(first[*left], second[*right]) : Gap::OneSided});
  }
  markInterceptions();
}

/// Whether the models gave different reasons for it, and the first thing to differ inside it is that one run
/// goes where the other does not.
bool Timeline::runsMoreInOne(std::size_t at) const {
  const auto& [one, other] = steps_[at].events;
  if (one->kind != Event::Kind::Call || one->reasoning.reasons == other->reasoning.reasons) return false;
  for (++at; at < steps_.size() && steps_[at].either().depth > one->depth; ++at) {
    if (steps_[at].gap != Gap::None) return steps_[at].gap == Gap::OneSided;
  }
  return false;
}

void Timeline::markInterceptions() {
  const auto isTakenOver = [](const Event* event) {
    return event->callee &&
           (event->kind == Event::Kind::Write || event->callee->kind == FunctionInfo::Kind::Model);
  };
  for (std::size_t at = 0; at < steps_.size(); ++at) {
    Step& step = steps_[at];
    const auto& [one, other] = step.events;
    if (step.gap == Gap::None && runsMoreInOne(at)) {
      step.isIntercepted = true;
      step.gap = Gap::Latent;
    }
    if (step.gap < Gap::Latent || isTakenOver(one) == isTakenOver(other) || !haveSameOperands(*one, *other))
      continue;
    // If both go on in the same function, the model's has only wrapped it.
    const bool wraps = (one->kind == Event::Kind::Send || one->kind == Event::Kind::Call) &&
                       at + 1 < steps_.size() && steps_[at + 1].gap != Gap::OneSided &&
                       steps_[at + 1].either().depth > one->depth;
    step.isIntercepted = wraps || (one->kind == Event::Kind::Write && step.gap == Gap::Latent);
    if (step.isIntercepted) step.gap = Gap::Latent;
  }
}

bool Timeline::haveSameOperands(const Event& one, const Event& other) const {
  return counterparts_.alike(one.subject, other.subject) &&
         ranges::equal(one.arguments, other.arguments, [&](const ValueInfo& left, const ValueInfo& right) {
           return counterparts_.alike(left, right);
         });
}

Timeline::Gap Timeline::gapBetween(const Event& one, const Event& other) const {
  if (!haveSameOperands(one, other) || one.error != other.error ||
      !counterparts_.alike(one.value, other.value))
    return Gap::Manifest;
  if (!haveSameCallee(one, other) || !counterparts_.same(one.target, other.target)) {
    // For a call, the function and its `this` are the outcome. For a read or a write they are only the means.
    return one.kind == Event::Kind::Read || one.kind == Event::Kind::Write ? Gap::Latent : Gap::Manifest;
  }
  return counterparts_.same(one.value, other.value) && one.declaration == other.declaration ? Gap::None
                                                                                            : Gap::Latent;
}

}  // namespace paralox::lab
