#pragma once

#include <span>
#include <vector>

#include "paralox/core/heap/heap.hpp"

namespace paralox {

/// One collection's walk. It copies each cell that it reaches into the old generation, depth first and
/// without recursion. A major collection also marks records and large cells.
class Tracer {
 public:
  Tracer(Heap& heap, bool major) : heap_(heap), major_(major) {}

  void visit(Value& value) {
    if (major_ ? value.isCell() : heap_.isYoung(value)) value = Value(reach(value.as()));
  }
  void visit(std::span<Value> values) {
    for (Value& value : values) visit(value);
  }
  void visit(Record* record) {
    if (!major_ || record == nullptr || record->marked) return;
    record->marked = true;
    pendingRecords_.push_back(record);
  }
  [[nodiscard]] bool isMajor() const { return major_; }

  /// For weak references, once marking is over: whether the value lives, and if so where.
  static bool survives(Value& value);

 private:
  friend class Heap;

  Cell* reach(Cell* cell);
  void scan(Cell* cell);
  void drain();

  Heap& heap_;
  bool major_;
  std::vector<Cell*> pendingCells_;
  std::vector<Record*> pendingRecords_;
};

}  // namespace paralox
