// Allocation once the fast path in heap.hpp has run out of room, and the accounts that decide when to collect
// and when a program has passed its limit. collector.cpp does the collecting.

#include "paralox/core/heap/heap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "paralox/core/heap/heap_tuning.hpp"
#include "paralox/core/host/errors.hpp"
#include "paralox/core/support/budget.hpp"
#include "paralox/core/support/scramble.hpp"

namespace paralox {

Heap::Heap(std::size_t limit, bool stress)
    : nursery_(rawPages(kNurseryReserve)),
      nurseryBytes_(kSmallestNursery),
      majorThreshold_(std::min(kSmallestMajorThreshold, limit)),
      maxBytes_(limit),
      stress_(stress) {
  top_ = limit_ = nursery_.get();
  youngBits_ = Value(reinterpret_cast<Cell*>(top_)).bits();
}

std::size_t Heap::oldBytes() const {
  return chunks_.size() * kChunkBytes - static_cast<std::size_t>(oldLimit_ - oldTop_) + outsideChunks_;
}

std::string Heap::limitMessage() const {
  const auto size = static_cast<double>(maxBytes_);
  const std::string limit = maxBytes_ >= 1U << 20U   ? fmt::format("{:g} MiB", size / (1U << 20U))
                            : maxBytes_ >= 1U << 10U ? fmt::format("{:g} KiB", size / (1U << 10U))
                                                     : fmt::format("{} B", maxBytes_);
  return "Out of memory: the limit is " + limit + ".";
}

void Heap::outOfMemory() const { throw Halt(HaltCause::Memory, limitMessage()); }

void Heap::checkRoomFor(std::size_t bytes) const {
  // Some of the old generation may be garbage, and only a collection can tell. So this refuses only what is
  // far past the limit.
  if (bytes > maxBytes_ || (oldBytes() + bytes) / 2 > maxBytes_ + kChunkBytes) outOfMemory();
}

// The nursery is zeroed a little at a time, just before use, so that it is still in the cache.
bool Heap::extendNursery(std::size_t bytes) {
  const std::size_t step = stress_ ? bytes : std::max(bytes, kZeroingStep);
  if (limit_ + step > nursery_.get() + nurseryBytes_) return false;
  std::memset(limit_, 0, step);
  limit_ += step;
  return true;
}

void Heap::addChunk() {
  if (spareChunks_.empty()) spareChunks_.push_back(rawPages(kChunkBytes));
  chunks_.push_back(std::move(spareChunks_.back()));
  spareChunks_.pop_back();
  oldTop_ = chunks_.back().get();
  oldLimit_ = oldTop_ + kChunkBytes;
}

// A fixed cell keeps its size in the word before it.
Cell* Heap::startFixed(std::byte* memory, ShapeId shape, Kind kind, std::size_t words) {
  new (memory) std::uint64_t{words};
  return new (memory + sizeof(Value)) Cell{shape, kind, Cell::kOld | Cell::kFixed, 0};
}

std::size_t Heap::wordsOf(const Cell* cell) {
  return cell->words != 0 ? cell->words : reinterpret_cast<const std::uint64_t*>(cell)[-1];
}

Cell* Heap::allocateSlowly(ShapeId shape, Kind kind, std::size_t words, bool checksLimit) {
  const std::size_t bytes = words * sizeof(Value);
  if (words < kLargeWords && extendNursery(bytes)) {
    wanted_ |= stress_;
    return tryAllocate(shape, kind, words);
  }
  if (checksLimit) checkRoomFor(bytes);
  stats_.allocatedBytes += bytes;
  Cell* cell = nullptr;
  if (words < kLargeWords) {
    wanted_ = true;
    cell = new (std::memset(allocateOld(bytes), 0, bytes))
        Cell{shape, kind, Cell::kOld, static_cast<std::uint16_t>(words)};
  } else {
    large_.push_back({zeroedPages(bytes + sizeof(Value)), bytes});
    outsideChunks_ += bytes;
    cell = startFixed(large_.back().pages.get(), shape, kind, words);
  }
  rememberWhole(cell);
  noteGrowth();
  return cell;
}

Cell* Heap::allocatePermanent(ShapeId shape, Kind kind, std::size_t words) {
  permanent_.push_back(zeroedPages((words + 1) * sizeof(Value)));
  Cell* cell = startFixed(permanent_.back().get(), shape, kind, words);
  cell->flags |= Cell::kMarked;
  return cell;
}

void Heap::weigh(Record& record, std::size_t bytes) {
  record.weight += static_cast<unsigned>(bytes);
  outsideChunks_ += bytes;
  noteGrowth();
}

std::size_t Heap::countedCode() const {
  return static_cast<std::size_t>(codeBytes_ - std::min(codeBytes_, kCodeAllowance));
}

void Heap::addCode(std::uint64_t bytes) {
  const std::size_t before = countedCode();
  codeBytes_ += bytes;
  if (countedCode() == before) return;
  outsideChunks_ += countedCode() - before;
  noteGrowth();
}

ShapeId Heap::addShape(Record& shape) {
  if (freeShapes_.empty()) {
    shapes_.push_back(&shape);
    return static_cast<ShapeId>(shapes_.size() - 1);
  }
  const ShapeId id = freeShapes_.back();
  freeShapes_.pop_back();
  shapes_[id] = &shape;
  return id;
}

void Heap::makeRoomToRemember() {
  const auto used = static_cast<std::size_t>(rememberedTop_ - rememberedSlots_.data());
  constexpr std::size_t kRoomAtOnce = 1024;
  if (rememberedSlots_.size() < used + kRoomAtOnce) rememberedSlots_.resize(used + kRoomAtOnce);
  rememberedTop_ = rememberedSlots_.data() + used;
  rememberedEnd_ = rememberedTop_ + kRoomAtOnce;
  // One slot can be remembered again and again with nothing allocated.
  wanted_ |= used > nurseryBytes_ / sizeof(Value);
}

void Heap::rememberWhole(Cell* cell) {
  if ((cell->flags & (Cell::kOld | Cell::kRemembered)) != Cell::kOld) return;
  rememberedCells_.push_back(cell);
  cell->flags |= Cell::kRemembered;
}

std::uint32_t Heap::identityHash(Cell* cell) const {
  if ((cell->flags & Cell::kHashStored) != 0)
    return static_cast<std::uint32_t>(cell->body()[cell->words - 1].bits());
  cell->flags |= Cell::kHashed;
  // Addresses are used again after each collection, and the epoch tells those uses apart.
  const std::uint64_t salt = isYoung(Value(cell)) ? epoch_ : 0;
  return scramble(Value(cell).bits() + (salt << 32U));
}

}  // namespace paralox
