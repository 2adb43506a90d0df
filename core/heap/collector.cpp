// The collector. Most cells die young, so a minor collection looks only at the nursery: it copies what the
// roots and the remembered slots reach into the old generation, and the whole nursery is free again. A major
// collection copies the old generation too, and deletes the records and large cells that it did not mark.
//
// Copying costs nothing for what is dead and leaves no gaps, so allocating is just moving a pointer. The
// price is that addresses change. A copied cell leaves its new address behind, for the other references to it
// to find.

#include <algorithm>
#include <cstring>

#include "paralox/core/heap/heap_tuning.hpp"
#include "paralox/core/heap/names.hpp"
#include "paralox/core/heap/tracer.hpp"
#include "paralox/core/support/stopwatch.hpp"

namespace paralox {
namespace {

Cell* fixedCellIn(const Pages& pages) { return reinterpret_cast<Cell*>(pages.get() + sizeof(Value)); }

}  // namespace

Cell* Tracer::reach(Cell* cell) {
  const std::uint8_t flags = cell->flags;
  if ((flags & Cell::kForwarded) != 0) return cell->body()->as();
  if ((flags & Cell::kFixed) != 0) {
    if ((flags & Cell::kMarked) == 0) pendingCells_.push_back(cell);
    cell->flags |= Cell::kMarked;
    return cell;
  }
  const std::size_t words = cell->words;
  const bool hashed = (flags & Cell::kHashed) != 0;
  auto* copy = reinterpret_cast<Cell*>(heap_.allocateOld((words + (hashed ? 1 : 0)) * sizeof(Value)));
  *copy = *cell;
  copy->flags = (flags & ~Cell::kRemembered) | Cell::kOld;
  // Most cells are a few words, for which a call of memcpy costs more than the copying.
  constexpr std::size_t kFewWords = 8;
  if (words > kFewWords) {
    std::memcpy(copy->body(), cell->body(), (words - 1) * sizeof(Value));
  } else {
    for (std::size_t i = 0; i + 1 < words; ++i)
      std::memcpy(copy->body() + i, cell->body() + i, sizeof(Value));
  }
  if (hashed) [[unlikely]] {
    copy->body()[words - 1] = Value::fromBits(heap_.identityHash(cell));
    copy->flags |= Cell::kHashStored;
  }
  cell->flags |= Cell::kForwarded;
  *cell->body() = Value(copy);
  if (copy->kind > Kind::String) pendingCells_.push_back(copy);
  return copy;
}

void Tracer::scan(Cell* cell) {
  if (cell->kind <= Kind::String) return;
  if (major_) {
    visit(&heap_.shape(cell->shape));
    if (cell->kind == Kind::Word) visit(static_cast<Word*>(cell)->name);
  }
  // Backwards, so that the first slot's cell is the next to be scanned.
  Value* first = cell->body();
  for (Value* slot = first + Heap::wordsOf(cell) - 1; slot != first;) visit(*--slot);
}

void Tracer::drain() {
  while (!pendingCells_.empty() || !pendingRecords_.empty()) {
    while (!pendingCells_.empty()) {
      Cell* cell = pendingCells_.back();
      pendingCells_.pop_back();
      scan(cell);
    }
    if (pendingRecords_.empty()) return;
    Record* record = pendingRecords_.back();
    pendingRecords_.pop_back();
    record->trace(*this);
  }
}

bool Tracer::survives(Value& value) {
  if (!value.isCell()) return true;
  Cell* cell = value.as();
  if ((cell->flags & Cell::kForwarded) == 0) return (cell->flags & Cell::kMarked) != 0;
  value = *cell->body();
  return true;
}

void Heap::collect(const Roots& roots, bool forceMajor) {
  bool major = forceMajor || oldBytes() > majorThreshold_;
  if (stress_ && !major) {
    stressCredit_ += kStressAllowance;
    wanted_ = false;
    if (stressCredit_ < roots.count) return;
    stressCredit_ -= std::max(roots.count, kStressAllowance / 2);
    major = stressCredit_ > oldBytes();
    if (major) stressCredit_ = 0;
  }
  collecting_ = true;
  const Stopwatch stopwatch(stats_.collectSeconds);
  const std::size_t before = oldBytes();
  if (major) {
    collectMajor(roots);
  } else {
    collectMinor(roots);
  }
  rememberedTop_ = rememberedEnd_ = rememberedSlots_.data();
  rememberedCells_.clear();
  oldRecords_ = records_.size();
  resetNursery(roots.count, major ? 0 : oldBytes() - before);
  collecting_ = wanted_ = false;
  if (major && stats_.liveBytes > maxBytes_) outOfMemory();
}

void Heap::collectMinor(const Roots& roots) {
  Tracer tracer(*this, false);
  roots.traceStrong(tracer);
  for (std::size_t i = oldRecords_; i < records_.size(); ++i) records_[i]->trace(tracer);
  for (Value* slot : std::span(rememberedSlots_.data(), rememberedTop_)) tracer.visit(*slot);
  for (Cell* cell : rememberedCells_) {
    cell->flags &= ~Cell::kRemembered;
    tracer.scan(cell);
  }
  tracer.drain();
  roots.sweepYoung();
  ++stats_.minorCollections;
}

void Heap::collectMajor(const Roots& roots) {
  std::vector<Pages> from = std::exchange(chunks_, {});
  const std::size_t lastChunkUsed = kChunkBytes - static_cast<std::size_t>(oldLimit_ - oldTop_);
  oldTop_ = oldLimit_ = nullptr;
  Tracer tracer(*this, true);
  roots.traceStrong(tracer);
  for (const Pages& pages : permanent_) tracer.visit(&shape(fixedCellIn(pages)->shape));
  tracer.drain();
  roots.traceDependent(tracer);
  tracer.drain();
  roots.sweepWeak();

  outsideChunks_ = countedCode();
  sweepRecords();
  std::erase_if(large_, [this](const Large& large) {
    Cell* cell = fixedCellIn(large.pages);
    if ((cell->flags & Cell::kMarked) == 0) return true;
    cell->flags &= ~(Cell::kMarked | Cell::kRemembered);
    outsideChunks_ += large.bytes;
    return false;
  });
  if (stress_ && !from.empty()) std::memset(from.back().get(), 0xFF, lastChunkUsed);

  const std::size_t live = stats_.liveBytes = oldBytes();
  ++stats_.majorCollections;
  const std::size_t nearLimit = maxBytes_ + maxBytes_ / 8;
  majorThreshold_ = std::min(std::max(2 * live + nurseryBytes_, kSmallestMajorThreshold), nearLimit);
  // Chunks that will be needed before the next major collection are kept, since new pages are dear.
  std::move(from.begin(), from.end(), std::back_inserter(spareChunks_));
  spareChunks_.resize(std::min(spareChunks_.size(), majorThreshold_ / kChunkBytes + 1));
}

void Heap::sweepRecords() {
  for (ShapeId id = 0; id < shapes_.size(); ++id) {
    if (shapes_[id] == nullptr || shapes_[id]->marked) continue;
    shapes_[id] = nullptr;
    freeShapes_.push_back(id);
  }
  for (const auto& record : records_) {
    if (record->marked) record->prune();
  }
  std::erase_if(records_, [](const auto& record) { return !record->marked; });
  for (const auto& record : records_) {
    record->marked = false;
    outsideChunks_ += record->weight;
  }
}

void Heap::resetNursery(std::size_t rootCount, std::size_t survivedBytes) {
  // Under stress a stale pointer must find nonsense, not the cell that it remembers.
  if (stress_) std::memset(nursery_.get(), 0xFF, static_cast<std::size_t>(top_ - nursery_.get()));
  stats_ = stats();
  top_ = limit_ = nursery_.get();
  ++epoch_;
  constexpr std::size_t kTolerableSurvival = 32;  // One part in this many.
  if (survivedBytes > nurseryBytes_ / kTolerableSurvival && nurseryBytes_ < kLargestNursery)
    nurseryBytes_ *= 2;
  while (nurseryBytes_ < 4 * rootCount * sizeof(Value) && nurseryBytes_ < kNurseryReserve) nurseryBytes_ *= 2;
}

}  // namespace paralox
