#pragma once

#include <optional>
#include <unordered_map>

#include "paralox/core/observe/event.hpp"

namespace paralox::lab {

/// Says which values of one run are "the same" as which of another.
///
/// An object's number can't say: once a run has made one object more, all its later numbers are off by one.
/// So objects are paired one to one, when both runs first handle them in the same operation, which is usually
/// the one that makes them. Functions need no pairing, as they are the same if their declarations are.
///
/// Each function here takes the first run's value or event, and then the second's.
class Counterparts {
 public:
  /// Pairs the new objects in two events that did the same step. Call it for each step, in order.
  void meet(const Event& one, const Event& other);

  [[nodiscard]] bool same(const ValueInfo& one, const ValueInfo& other) const {
    return matches(one, other, false);
  }
  /// As `same`, but any function is like any other. Models differ in how they wrap one, which often never
  /// shows.
  [[nodiscard]] bool alike(const ValueInfo& one, const ValueInfo& other) const {
    return matches(one, other, true);
  }
  [[nodiscard]] bool same(const std::optional<ValueInfo>& one, const std::optional<ValueInfo>& other) const {
    return one && other ? same(*one, *other) : !one && !other;
  }
  [[nodiscard]] bool alike(const std::optional<ValueInfo>& one, const std::optional<ValueInfo>& other) const {
    return one && other ? alike(*one, *other) : !one && !other;
  }
  /// Whether they did one thing at one place with one outcome, whatever their reasons.
  [[nodiscard]] bool same(const Event& one, const Event& other) const;

 private:
  void meet(const ValueInfo& one, const ValueInfo& other);
  [[nodiscard]] bool matches(const ValueInfo& one, const ValueInfo& other, bool anyFunction) const;

  std::unordered_map<ValueInfo::Id, ValueInfo::Id> inSecond_;
  std::unordered_map<ValueInfo::Id, ValueInfo::Id> inFirst_;
};

/// Whether two runs ran the same piece of code, or both none.
bool haveSameCallee(const Event& one, const Event& other);

/// For two values of one run: whether they are one value, as far as their events tell.
bool isIdentical(const ValueInfo& one, const ValueInfo& other);

}  // namespace paralox::lab
