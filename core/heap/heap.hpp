#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "paralox/core/heap/cells.hpp"
#include "paralox/core/heap/pages.hpp"
#include "paralox/core/heap/record.hpp"

namespace paralox {

struct HeapStats {
  std::size_t minorCollections = 0;
  std::size_t majorCollections = 0;
  std::uint64_t allocatedBytes = 0;
  double collectSeconds = 0;
  std::size_t liveBytes = 0;  ///< After the last major collection.
};

/// A generational, moving heap.
///
/// Allocation never collects: when the nursery is full it goes on in the old generation and asks for a
/// collection, which the interpreter starts between two instructions. So C++ code, a model's included,
/// may hold plain pointers to cells for as long as it runs no Lox.
class Heap {
 public:
  Heap(std::size_t limit, bool stress);

  /// A zeroed cell from the nursery, or null. For the interpreter's fast paths.
  template <class Type = Cell>
  Type* tryAllocate(ShapeId shape, Kind kind, std::size_t words) {
    std::byte* start = top_;
    std::byte* end = start + words * sizeof(Value);
    if (end > limit_) [[unlikely]]
      return nullptr;
    top_ = end;
    return static_cast<Type*>(new (start) Cell{shape, kind, 0, static_cast<std::uint16_t>(words)});
  }
  /// A zeroed cell. Stores into it need no barrier until the next collection.
  template <class Type = Cell>
  Type* allocate(ShapeId shape, Kind kind, std::size_t words) {
    Type* cell = words < kLargeWords ? tryAllocate<Type>(shape, kind, words) : nullptr;
    return cell != nullptr ? cell : static_cast<Type*>(allocateSlowly(shape, kind, words));
  }
  template <class Type>
  Type* allocate(Kind kind, std::size_t words = sizeof(Type) / sizeof(Value)) {
    return allocate<Type>(baseShape(kind), kind, words);
  }
  /// A cell that holds no references and is never moved or freed, so that code can hold its address.
  Cell* allocatePermanent(ShapeId shape, Kind kind, std::size_t words);

  template <class Type, class... Arguments>
  Type& make(Arguments&&... arguments) {
    auto record = std::make_unique<Type>(std::forward<Arguments>(arguments)...);
    Type& result = *record;
    records_.push_back(std::move(record));
    weigh(result, sizeof(Type) * 3 / 2);
    return result;
  }
  /// Counts so many more bytes for the record, towards the next collection and the limit.
  void weigh(Record& record, std::size_t bytes);
  /// Counts loaded code, which is never freed, as live data once there is more than `kCodeAllowance`.
  void addCode(std::uint64_t bytes);
  /// Cells name their shapes by number.
  ShapeId addShape(Record& shape);
  [[nodiscard]] Record& shape(ShapeId id) const { return *shapes_[id]; }

  [[nodiscard]] bool isYoung(Value value) const { return value.bits() - youngBits_ < kNurseryReserve; }
  /// The write barrier. A minor collection does not scan old cells, so it must be told of each slot in one
  /// that points into the nursery. This fails, and changes nothing, if there is no room to remember the slot.
  [[gnu::always_inline]] bool tryStore(const Cell* owner, Value& slot, Value value) {
    if ((owner->flags & Cell::kOld) != 0 && isYoung(value) && !isYoung(slot)) [[unlikely]] {
      if (rememberedTop_ == rememberedEnd_) return false;
      *rememberedTop_++ = &slot;
    }
    slot = value;
    return true;
  }
  void store(const Cell* owner, Value& slot, Value value) {
    while (!tryStore(owner, slot, value)) makeRoomToRemember();
  }
  /// For after values were moved about inside a cell.
  void rememberWhole(Cell* cell);

  /// A hash that stays the same when the cell moves.
  std::uint32_t identityHash(Cell* cell) const;
  /// Throws `Halt` if so many more bytes could never fit.
  void checkRoomFor(std::size_t bytes) const;
  [[nodiscard]] std::string limitMessage() const;

  struct Roots {
    std::function<void(Tracer&)> traceStrong;
    /// In a major collection, once all that those reach is marked: visits what lives only if some of that
    /// does.
    std::function<void(Tracer&)> traceDependent;
    /// After a major collection's marking, while what is dead can still be looked at.
    std::function<void()> sweepWeak;
    /// The same after a minor one's.
    std::function<void()> sweepYoung;
    std::size_t count;  ///< Roughly how many values `traceStrong` visits.
  };
  [[nodiscard]] bool wantsCollection() const { return wanted_; }
  /// Throws `Halt`, with the heap in order, if more is alive than the limit allows.
  void collect(const Roots& roots, bool forceMajor = false);
  /// The system refused memory where there was no way back, so no cell can be trusted.
  [[nodiscard]] bool isBroken() const { return collecting_; }
  void markBroken() { collecting_ = true; }
  [[nodiscard]] HeapStats stats() const {
    HeapStats now = stats_;
    now.allocatedBytes += static_cast<std::uint64_t>(top_ - nursery_.get());
    return now;
  }

  /// For machine code, which has its own `tryAllocate` and `tryStore`.
  struct FastPaths {
    std::byte* const* top;
    std::byte* const* limit;
    std::uint64_t youngBits;
    Value** const* rememberedTop;
    Value** const* rememberedEnd;
  };
  [[nodiscard]] FastPaths fastPaths() const {
    return {&top_, &limit_, youngBits_, &rememberedTop_, &rememberedEnd_};
  }
  /// A small cell, for a caller that can't stop here. The next collection enforces the limit.
  Cell* allocateRegardless(ShapeId shape, Kind kind, std::size_t words) {
    Cell* cell = tryAllocate(shape, kind, words);
    return cell != nullptr ? cell : allocateSlowly(shape, kind, words, false);
  }
  void makeRoomToRemember();

  static constexpr std::size_t kLargeWords = 4096;
  static constexpr std::size_t kNurseryReserve = std::size_t{32} << 20U;

 private:
  friend class Tracer;

  static constexpr std::size_t kChunkBytes = std::size_t{1} << 20U;

  struct Large {
    Pages pages;
    std::size_t bytes;
  };

  Cell* allocateSlowly(ShapeId shape, Kind kind, std::size_t words, bool checksLimit = true);
  bool extendNursery(std::size_t bytes);
  std::byte* allocateOld(std::size_t bytes) {
    if (bytes > static_cast<std::size_t>(oldLimit_ - oldTop_)) [[unlikely]]
      addChunk();
    return std::exchange(oldTop_, oldTop_ + bytes);
  }
  void addChunk();
  static Cell* startFixed(std::byte* memory, ShapeId shape, Kind kind, std::size_t words);
  static std::size_t wordsOf(const Cell* cell);
  [[nodiscard]] std::size_t oldBytes() const;
  void noteGrowth() { wanted_ |= stress_ || oldBytes() > majorThreshold_; }
  [[nodiscard]] std::size_t countedCode() const;
  [[noreturn]] void outOfMemory() const;

  // collector.cpp
  void collectMinor(const Roots& roots);
  void collectMajor(const Roots& roots);
  void sweepRecords();
  void resetNursery(std::size_t rootCount, std::size_t survivedBytes);

  std::byte* top_ = nullptr;
  std::byte* limit_ = nullptr;  ///< The end of what has been zeroed.
  std::uint64_t youngBits_ = 0;
  Value** rememberedTop_ = nullptr;  ///< In `rememberedSlots_`.
  Value** rememberedEnd_ = nullptr;
  bool wanted_ = false;

  Pages nursery_;
  std::size_t nurseryBytes_;
  std::vector<Pages> chunks_;
  std::vector<Pages> spareChunks_;
  std::byte* oldTop_ = nullptr;
  std::byte* oldLimit_ = nullptr;
  std::vector<Large> large_;
  std::vector<Pages> permanent_;
  std::vector<std::unique_ptr<Record>> records_;
  std::size_t oldRecords_ = 0;  ///< How many have been through a collection.
  std::vector<Record*> shapes_{nullptr};
  std::vector<ShapeId> freeShapes_;
  std::vector<Value*> rememberedSlots_;
  std::vector<Cell*> rememberedCells_;

  std::size_t outsideChunks_ = 0;  ///< Bytes in large cells, records and counted code.
  std::uint64_t codeBytes_ = 0;
  std::size_t majorThreshold_;
  std::size_t maxBytes_;
  std::size_t stressCredit_ = 0;
  std::uint32_t epoch_ = 0;
  bool stress_;
  bool collecting_ = false;
  HeapStats stats_;
};

}  // namespace paralox
