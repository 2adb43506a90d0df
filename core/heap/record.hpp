#pragma once

#include <vector>

namespace paralox {

class Tracer;

/// A C++ object that the collector owns but never moves: a shape, a type, a name, a cached plan.
/// A record may take in a `Value` only before the first collection after it is made.
struct Record {
  Record() = default;
  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;
  virtual ~Record() = default;

  /// Visits what it keeps alive.
  virtual void trace(Tracer& tracer) = 0;
  /// Drops its weak links to unmarked records, which are about to be deleted.
  virtual void prune() {}

  bool marked = false;
  unsigned weight = 0;  ///< Roughly its bytes, so that making records brings on a collection.
};

/// Something that was worked out from facts that can change.
struct Dependent : Record {
  virtual void invalidate() = 0;
};

/// Stands for some facts, such as a class's order of ancestors, and lists what was worked out from them.
/// Other engines call it a watchpoint. Whoever changes the facts kills it, which tells them all, so that a
/// fast path never has to check.
class Validity {
 public:
  void add(Dependent& dependent) { dependents_.push_back(&dependent); }
  void kill() {
    for (Dependent* dependent : dependents_) dependent->invalidate();
    dependents_.clear();
  }
  void prune() {
    std::erase_if(dependents_, [](const Dependent* dependent) { return !dependent->marked; });
  }

 private:
  std::vector<Dependent*> dependents_;
};

}  // namespace paralox
