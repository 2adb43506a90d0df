#include "paralox/tools/lab/blame/parting.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <range/v3/algorithm/equal.hpp>
#include <range/v3/algorithm/transform.hpp>
#include <string>
#include <tuple>

#include "paralox/tools/lab/compare/alignment.hpp"

namespace paralox::lab {
namespace {

using EventKind = Event::Kind;
using Index = std::optional<std::size_t>;

// Following a difference back is a search each time, and a loop can hand one on for thousands of turns.
constexpr std::size_t kMostHops = 200;

enum class Gap {
  None,
  OneSided,  ///< Only one run did it.
  Latent,    ///< It gave another kind of function or used another place, which may never matter.
  Manifest,  ///< It had another value, ran another function, or failed.
};

/// The description of a value, with each function in it reduced to `<`.
std::string withoutFunctions(const std::string& value) {
  std::string rest;
  bool inString = false;
  bool inFunction = false;
  for (const char byte : value) {
    if (!inFunction) rest += byte;
    if (byte == '"' && !inFunction) inString = !inString;
    if (!inString && (byte == '<' || byte == '>')) inFunction = byte == '<';
  }
  return rest;
}

bool alike(const std::string& one, const std::string& other) {
  return one == other || withoutFunctions(one) == withoutFunctions(other);
}

bool isRead(const Event& event) { return event.kind == EventKind::Variable || event.kind == EventKind::Read; }

bool isStore(const Event& event) {
  return event.kind == EventKind::Declare || event.kind == EventKind::Assign ||
         event.kind == EventKind::Write;
}

bool haveSameOperands(const Event& one, const Event& other) {
  return alike(one.subject, other.subject) && ranges::equal(one.arguments, other.arguments, alike);
}

Gap gapBetween(const Event& one, const Event& other) {
  if (!haveSameOperands(one, other) || one.callee != other.callee || one.error != other.error ||
      !alike(one.value.value_or(""), other.value.value_or(""))) {
    return Gap::Manifest;
  }
  const bool same =
      one.value == other.value && one.holder == other.holder && one.declaredAt == other.declaredAt;
  return same ? Gap::None : Gap::Latent;
}

/// The operand or result at a place that is the same in both events of a pair. Null past the last.
const std::string* valueAt(const Event& event, std::size_t place) {
  static const std::string kNone;
  if (place == 0) return &event.subject;
  if (place == 1) return event.value ? &*event.value : &kNone;
  if (place == 2) return event.callee && event.callee->self ? &*event.callee->self : &kNone;
  return place - 3 < event.arguments.size() ? &event.arguments[place - 3] : nullptr;
}

struct Step {
  EventPair events;
  Gap gap;

  [[nodiscard]] const Event& either() const { return *(events[0] != nullptr ? events[0] : events[1]); }

  /// Whether it handled `one` in the first run where it handled `other` in the second.
  [[nodiscard]] bool carries(const std::string& one, const std::string& other) const {
    if (gap < Gap::Latent) return false;
    for (std::size_t place = 0;; ++place) {
      const std::string* left = valueAt(*events[0], place);
      const std::string* right = valueAt(*events[1], place);
      if (left == nullptr || right == nullptr) return false;
      if (*left == one && *right == other) return true;
    }
  }
};

/// Two runs side by side. Steps pair up if they do the same piece of code at the same depth of calls.
class Timeline {
 public:
  Timeline(const EventLog& first, const EventLog& second) {
    std::map<std::tuple<std::size_t, std::uint32_t, std::uint32_t, EventKind>, std::uint32_t> keyByPlace;
    const auto keysOf = [&](const EventLog& log) {
      std::vector<std::uint32_t> keys(log.events.size());
      ranges::transform(log.events, keys.begin(), [&](const Event& event) {
        const auto place = std::tuple(event.depth, event.span.offset, event.span.length, event.kind);
        return keyByPlace.try_emplace(place, static_cast<std::uint32_t>(keyByPlace.size())).first->second;
      });
      return keys;
    };
    const std::vector<std::uint32_t> firstKeys = keysOf(first);
    for (const auto& [left, right] : align(firstKeys, keysOf(second))) {
      const EventPair events = {left ? &first.events[*left] : nullptr,
                                right ? &second.events[*right] : nullptr};
      if (left && *left < first.agreed) agreed_ = steps_.size() + 1;
      steps_.push_back({events, left && right ? gapBetween(*events[0], *events[1]) : Gap::OneSided});
    }
    if (first.isCut && second.isCut) agreed_ = 0;
    start_ = first.isCut && second.isCut ? 0 : std::max(agreed_, statementOf(steps_.size(), 0));
  }

  [[nodiscard]] std::vector<EventPair> parting() const {
    const Index root = rootOfDifference();
    if (!root) return {};
    const Index preparation = preparationOf(*root);
    if (!preparation) return {steps_[*root].events};
    return {steps_[*preparation].events, steps_[*root].events};
  }

 private:
  template <typename Test>
  [[nodiscard]] Index lastBefore(std::size_t end, const Test& test) const {
    while (end-- > 0) {
      if (test(steps_[end])) return end;
    }
    return std::nullopt;
  }

  [[nodiscard]] Index lastBefore(std::size_t end, Gap gap) const {
    return lastBefore(end, [&](const Step& step) { return step.gap == gap; });
  }

  [[nodiscard]] Index firstIn(std::size_t start, std::size_t end, Gap gap) const {
    for (; start < end; ++start) {
      if (steps_[start].gap == gap) return start;
    }
    return std::nullopt;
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

  [[nodiscard]] Index carrierOf(std::size_t end, const std::string& one, const std::string& other) const {
    return lastBefore(end, [&](const Step& step) { return step.carries(one, other); });
  }

  [[nodiscard]] Index causeOfRead(std::size_t at) const {
    const auto& [one, other] = steps_[at].events;
    if (one->declaredAt != other->declaredAt) return std::nullopt;
    if (const Index store = storeFor(at)) {
      if (steps_[*store].gap == Gap::Manifest) return store;
      if (steps_[*store].gap == Gap::OneSided) return lastBefore(*store, Gap::Manifest);
    }
    if (!one->value || !other->value) return std::nullopt;
    if (const Index carrier = carrierOf(at, *one->value, *other->value)) return carrier;
    // A list or a map changes without a store to its name.
    const bool isCollection = one->value->starts_with('[') || one->value->starts_with('{');
    return isCollection ? lastBefore(at, Gap::Manifest) : std::nullopt;
  }

  /// The earlier difference from which a manifest one follows, if any.
  [[nodiscard]] Index causeOf(std::size_t at) const {
    const auto& [one, other] = steps_[at].events;
    if (haveSameOperands(*one, *other)) {
      if (isRead(*one)) return causeOfRead(at);
      if (!isStore(*one) || one->error != other->error) return std::nullopt;
    }
    if (const Index operand = firstIn(statementOf(at, one->depth), at, Gap::Manifest)) return operand;
    if (!alike(one->subject, other->subject)) {
      if (const Index carrier = carrierOf(at, one->subject, other->subject)) return carrier;
    }
    return lastBefore(at, Gap::Manifest);
  }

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
    if (const Index latent = firstIn(start_, steps_.size(), Gap::Latent); latent && !isCalled(*latent)) {
      return firstCarrier(*latent);
    }
    if (const Index last = lastBefore(start_, Gap::Manifest)) {
      if (const Index root = rootOf(*last)) return root;
    }
    const Index latent = lastBefore(steps_.size(), [](const Step& step) {
      return step.gap == Gap::Latent && step.either().kind != EventKind::Variable &&
             step.either().kind != EventKind::Declare;
    });
    return latent ? firstCarrier(*latent) : std::nullopt;
  }

  /// The first difference that no other can explain.
  [[nodiscard]] Index firstRoot() const {
    for (Index at = firstIn(0, steps_.size(), Gap::Manifest); at;
         at = firstIn(*at + 1, steps_.size(), Gap::Manifest)) {
      const auto& [one, other] = steps_[*at].events;
      if (!isStore(*one) && haveSameOperands(*one, *other)) return at;
    }
    return std::nullopt;
  }

  /// Whether it only fetched a function that the same statement went on to call.
  [[nodiscard]] bool isCalled(std::size_t at) const {
    const std::optional<std::string>& value = steps_[at].either().value;
    return std::any_of(steps_.begin() + static_cast<std::ptrdiff_t>(at), steps_.end(), [&](const Step& step) {
      return step.either().kind == EventKind::Call && step.either().subject == value;
    });
  }

  /// The step that first gave the two functions that this one hands on.
  [[nodiscard]] Index firstCarrier(std::size_t at) const {
    const auto& [one, other] = steps_[at].events;
    if (one->value == other->value || !one->value || !other->value) return at;
    return readThatGave(at, *one->value, *other->value).value_or(at);
  }

  [[nodiscard]] Index readThatGave(std::size_t end, const std::string& one, const std::string& other) const {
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
    if (one->kind == EventKind::Call) return readThatGave(at, one->subject, other->subject);
    if (one->kind != EventKind::Send) return std::nullopt;
    if (one->callee && other->callee && one->callee->line != other->callee->line) return std::nullopt;
    const Index write = lastBefore(at, [&](const Step& step) {
      return step.either().kind == EventKind::Write && step.either().name == steps_[at].either().name;
    });
    return write && steps_[*write].gap == Gap::Latent ? firstCarrier(*write) : std::nullopt;
  }

  std::vector<Step> steps_;
  std::size_t agreed_ = 0;
  /// Where the search begins: the statement in which the answers came apart.
  std::size_t start_ = 0;
};

}  // namespace

std::vector<EventPair> findParting(const EventLog& first, const EventLog& second) {
  return Timeline(first, second).parting();
}

}  // namespace paralox::lab
