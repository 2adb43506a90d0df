// The first difference between two runs is often harmless, and the last is only a consequence. So the search
// starts where the answers came apart and goes backwards: from a read to the store that it saw, and from an
// operation to whatever gave it different operands. It ends at an operation that had the same operands in
// both runs.

#include "paralox/tools/lab/blame/parting.hpp"

#include <algorithm>
#include <optional>

#include "paralox/tools/lab/blame/timeline.hpp"

namespace paralox::lab {
namespace {

using EventKind = Event::Kind;
using Step = Timeline::Step;
using Gap = Timeline::Gap;
using Index = std::optional<std::size_t>;

// Following a difference back is a search each time, and a loop can hand one on for thousands of turns.
constexpr std::size_t kMostHops = 200;

bool isRead(const Event& event) { return event.kind == EventKind::Variable || event.kind == EventKind::Read; }

bool isStore(const Event& event) {
  return event.kind == EventKind::Declare || event.kind == EventKind::Assign ||
         event.kind == EventKind::Write;
}

class PartingSearch {
 public:
  PartingSearch(const EventLog& first, const EventLog& second)
      : timeline_(first.events, second.events), steps_(timeline_.steps()), values_(timeline_.counterparts()) {
    // If neither log reaches the difference, there is no place to go back from, and the first will have to
    // do.
    if (first.isCut && second.isCut) return;
    const Index agreed = lastBefore(steps_.size(), [&](const Step& step) {
      return step.events[0] != nullptr && step.events[0] < first.events.data() + first.agreed;
    });
    start_ = std::max(agreed ? *agreed + 1 : 0, statementOf(steps_.size(), 0));
  }

  [[nodiscard]] std::vector<EventPair> parting() const {
    const Index root = rootOfDifference();
    if (!root) return loneOperations();
    const Index preparation = preparationOf(*root);
    if (!preparation) return {steps_[*root].events};
    return {steps_[*preparation].events, steps_[*root].events};
  }

 private:
  /// Where all that both runs did agrees, the first thing that each did alone. A rule may add a check, or
  /// split one operation in two.
  [[nodiscard]] std::vector<EventPair> loneOperations() const {
    EventPair lone{};
    for (std::size_t side = 0; side < lone.size(); ++side) {
      const Index at = firstIn(start_, steps_.size(), [&](const Step& step) {
        const Event* event = step.events[side];
        return step.gap == Gap::OneSided && event != nullptr &&
               (event->error || event->kind == EventKind::Read || event->kind == EventKind::Send);
      });
      if (at) lone[side] = steps_[*at].events[side];
    }
    return lone == EventPair{} ? std::vector<EventPair>() : std::vector{lone};
  }

  template <typename Test>
  [[nodiscard]] Index lastBefore(std::size_t end, const Test& test) const {
    while (end-- > 0) {
      if (test(steps_[end])) return end;
    }
    return std::nullopt;
  }

  /// The last step that can have set the runs apart.
  [[nodiscard]] Index lastSuspect(std::size_t end) const {
    return lastBefore(end, [](const Step& step) { return step.gap == Gap::Manifest || step.isIntercepted; });
  }

  template <typename Test>
  [[nodiscard]] Index firstIn(std::size_t start, std::size_t end, const Test& test) const {
    for (; start < end; ++start) {
      if (test(steps_[start])) return start;
    }
    return std::nullopt;
  }

  [[nodiscard]] Index firstIn(std::size_t start, std::size_t end, Gap gap) const {
    return firstIn(start, end, [&](const Step& step) { return step.gap == gap; });
  }

  /// The start of the last statement before `end` that both ran, in a call no deeper than `depth`.
  [[nodiscard]] std::size_t statementOf(std::size_t end, std::size_t depth) const {
    const auto starts = [&](const Step& step) {
      return step.gap != Gap::OneSided && step.either().kind == EventKind::Statement &&
             step.either().depth <= depth;
    };
    return lastBefore(end, starts).value_or(0);
  }

  /// The last store that a read may have seen.
  [[nodiscard]] Index storeFor(std::size_t read) const {
    const Event& reading = steps_[read].either();
    return lastBefore(read, [&](const Step& step) {
      const Event& event = step.either();
      return isStore(event) && event.name == reading.name &&
             (event.kind == EventKind::Write) == (reading.kind == EventKind::Read);
    });
  }

  /// The last step that had these two values in hand, one in each run.
  [[nodiscard]] Index carrierOf(std::size_t end, const ValueInfo& one, const ValueInfo& other) const {
    return lastBefore(end, [&](const Step& step) { return step.carries(one, other); });
  }

  [[nodiscard]] Index causeOfRead(std::size_t at) const {
    const auto& [one, other] = steps_[at].events;
    if (one->declaration != other->declaration) return std::nullopt;
    if (const Index store = storeFor(at)) {
      if (steps_[*store].gap == Gap::Manifest) return store;
      if (steps_[*store].gap == Gap::OneSided) return lastSuspect(*store);
    }
    if (!one->value || !other->value) return std::nullopt;
    if (const Index carrier = carrierOf(at, *one->value, *other->value)) return carrier;
    // A list or a map changes without a store to its name.
    return one->value->isCollection() ? lastSuspect(at) : std::nullopt;
  }

  /// The earlier difference from which a manifest one follows, if any.
  [[nodiscard]] Index causeOf(std::size_t at) const {
    const auto& [one, other] = steps_[at].events;
    if (steps_[at].isIntercepted) return std::nullopt;
    if (timeline_.haveSameOperands(*one, *other)) {
      if (isRead(*one)) return causeOfRead(at);
      if (!isStore(*one) || one->error != other->error) return std::nullopt;
    }
    if (const Index operand = firstIn(statementOf(at, one->depth), at, Gap::Manifest)) return operand;
    if (one->subject && other->subject && !values_.alike(*one->subject, *other->subject)) {
      if (const Index carrier = carrierOf(at, *one->subject, *other->subject)) return carrier;
    }
    return lastSuspect(at);
  }

  /// Tries the differences in the last statement, then the last one before it, and then any that is latent.
  [[nodiscard]] Index rootOfDifference() const {
    std::size_t hops = 0;
    const auto rootOf = [&](std::size_t at) -> Index {
      for (Index cause = at; cause; cause = causeOf(at)) {
        at = *cause;
        if (++hops > kMostHops) return firstRoot();
      }
      return at;
    };
    for (std::size_t at = start_; at < steps_.size() && hops <= kMostHops; ++at) {
      if (steps_[at].gap != Gap::Manifest) continue;
      if (const Index root = rootOf(at)) return root;
    }
    if (const Index interception =
            firstIn(start_, steps_.size(), [](const Step& step) { return step.isIntercepted; }))
      return interception;
    if (const Index latent = firstIn(start_, steps_.size(), Gap::Latent); latent && !isCalled(*latent)) {
      return firstCarrier(*latent);
    }
    if (const Index last = lastSuspect(start_)) {
      if (const Index root = rootOf(*last)) return root;
    }
    const Index latent = lastBefore(steps_.size(), [](const Step& step) {
      return step.gap == Gap::Latent && step.either().kind != EventKind::Variable &&
             step.either().kind != EventKind::Declare;
    });
    if (latent) return firstCarrier(*latent);
    // Two variables may hold values that look alike and are not, such as two closures of one function.
    return lastBefore(steps_.size(), [](const Step& step) {
      return step.gap == Gap::Latent && step.events[0]->declaration != step.events[1]->declaration;
    });
  }

  /// The first difference that no other can explain.
  [[nodiscard]] Index firstRoot() const {
    for (Index at = firstIn(0, steps_.size(), Gap::Manifest); at;
         at = firstIn(*at + 1, steps_.size(), Gap::Manifest)) {
      const auto& [one, other] = steps_[*at].events;
      if (!isStore(*one) && timeline_.haveSameOperands(*one, *other)) return at;
    }
    return std::nullopt;
  }

  /// Whether it only fetched a function that the same statement went on to call.
  [[nodiscard]] bool isCalled(std::size_t at) const {
    const std::optional<ValueInfo>& value = steps_[at].events[0]->value;
    return value &&
           std::any_of(steps_.begin() + static_cast<std::ptrdiff_t>(at), steps_.end(), [&](const Step& step) {
             const Event* event = step.events[0];
             return event != nullptr && event->kind == EventKind::Call &&
                    isIdentical(*event->subject, *value);
           });
  }

  /// The step that first gave the two functions that this one hands on.
  [[nodiscard]] Index firstCarrier(std::size_t at) const {
    const auto& [one, other] = steps_[at].events;
    if (!one->value || !other->value || values_.same(*one->value, *other->value)) return at;
    return readThatGave(at, *one->value, *other->value).value_or(at);
  }

  [[nodiscard]] Index readThatGave(std::size_t end, const ValueInfo& one, const ValueInfo& other) const {
    for (std::size_t at = 0; at < end; ++at) {
      const Step& step = steps_[at];
      if (step.gap == Gap::Latent && step.either().kind == EventKind::Read && step.carries(one, other))
        return at;
    }
    return std::nullopt;
  }

  /// The latent difference that came to light in a manifest one: a store to another place, or the read of a
  /// method that was called later.
  [[nodiscard]] Index preparationOf(std::size_t at) const {
    const auto& [one, other] = steps_[at].events;
    if (isRead(*one)) {
      const Index store = storeFor(at);
      return store && steps_[*store].gap == Gap::Latent && steps_[*store].either().kind != EventKind::Declare
                 ? store
                 : std::nullopt;
    }
    if (one->kind == EventKind::Call) return readThatGave(at, *one->subject, *other->subject);
    if (one->kind != EventKind::Send) return std::nullopt;
    if (one->callee && other->callee && !haveSameCallee(*one, *other)) return std::nullopt;
    const Index write = lastBefore(at, [&](const Step& step) {
      return step.either().kind == EventKind::Write && step.either().name == steps_[at].either().name;
    });
    return write && steps_[*write].gap == Gap::Latent ? firstCarrier(*write) : std::nullopt;
  }

  Timeline timeline_;
  const std::vector<Step>& steps_;
  const Counterparts& values_;
  /// Where the search begins: the statement in which the answers came apart.
  std::size_t start_ = 0;
};

}  // namespace

std::vector<EventPair> findParting(const EventLog& first, const EventLog& second) {
  return PartingSearch(first, second).parting();
}

}  // namespace paralox::lab
