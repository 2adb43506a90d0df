#pragma once

#include <cstddef>
#include <unordered_map>
#include <utility>
#include <vector>

#include "paralox/core/runtime/strings.hpp"

namespace paralox {

/// One closure for each function and set of captured values, for the closures that come from a model's plans.
///
/// A model's answer is copied into the program's machine each time that the model is asked, and how often
/// that is depends on the caches. If each copy were a new closure, `==` could tell. So a copy that is like an
/// earlier one is replaced by that. The table is weak: once the program has lost a closure, it has nothing to
/// compare the next with.
class ClosureTable {
 public:
  ClosureTable(Heap& heap, Strings& strings) : heap_(heap), strings_(strings) {}

  /// The closure that is like this new one, which may be itself. What it captures must have come from here.
  Value intern(Value closure);

  /// For after a minor collection's marking, and a major one's.
  void sweepYoung();
  void sweep();

 private:
  using Table = std::unordered_multimap<std::size_t, Value>;

  std::size_t hash(Value closure);
  bool areAlike(Value one, Value other);

  Heap& heap_;
  Strings& strings_;
  Table closures_;
  std::vector<Table::value_type*> young_;
};

}  // namespace paralox
