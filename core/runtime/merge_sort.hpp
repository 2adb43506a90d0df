#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>
#include <utility>

#include "paralox/core/heap/cells.hpp"

namespace paralox {

/// A stable sort that does not compare. C++ can't call Lox and wait for the result, so this one stops at each
/// comparison, shows the two items in `pair`, and goes on when it is told their order.
///
/// It is a natural merge sort: it finds the runs that are in order already, or in reverse, lengthens the
/// short ones by insertion, and merges them by the rule of Munro and Wild's Powersort. No index depends on
/// the answers being consistent.
///
/// It lives in the heap, and may be moved between any two steps. So it holds no pointers, and the items lie
/// right after it. The collector takes its counts for numbers.
class MergeSort {
 public:
  /// How many words it needs in all: itself, the items, room for a copy of a run, and the waiting runs. Each
  /// of those is deeper than the one before, so there are fewer than `size` has bits.
  static constexpr std::size_t wordsFor(std::size_t size) {
    return sizeof(MergeSort) / sizeof(Value) + 2 * size + kAhead + std::bit_width(size);
  }

  /// There must be at least two items.
  explicit MergeSort(std::span<const Value> unsorted)
      : size_(unsorted.size()), prefetches_(size_ > kMostInCache && unsorted.front().isCell() ? 1 : 0) {
    std::copy(unsorted.begin(), unsorted.end(), cells());
    startRun();
  }

  /// To Lox it is a list of the two items to compare. The rest of it lies in that list's spare room.
  static MergeSort& behind(Value pair) { return *reinterpret_cast<MergeSort*>(pair.as<List>()->items()); }

  std::span<const Value> items() { return {cells(), static_cast<std::size_t>(size_)}; }
  /// How many items it has moved in bulk since it was last asked.
  std::size_t takeWork() { return static_cast<std::size_t>(std::exchange(moved_, 0)); }

  /// Takes a number, which is positive if the pair is the wrong way round. False if the items are now sorted.
  bool take(Value order) {
    if (tryToTake(order)) return true;
    const std::uint64_t isWrong = isPositive(order);
    if (isMerging()) return finishMerge(isWrong);
    return isInserting() ? finishInsertion(isWrong) : finishScan(isWrong);
  }

  /// The same, but false if that would end a run or a merge, and then nothing has changed.
  [[gnu::always_inline]] bool tryToTake(Value order) {
    const std::uint64_t isWrong = isPositive(order);
    if (isMerging()) return tryToMerge(isWrong);
    return isInserting() ? tryToInsert(isWrong) : tryToScan(isWrong);
  }

  /// The first of the two was the earlier in the list.
  std::array<Value, 2> pair;

 private:
  /// A long run's strings and objects lie all over memory, so they are asked for before they are needed.
  static constexpr std::size_t kMostInCache = 4096;
  static constexpr std::size_t kAhead = 12;
  static constexpr std::uint64_t kShortestRun = 16;
  static constexpr unsigned kPlaces = 32;
  static constexpr std::uint64_t kEitherWay = 2;

  /// A sorted run that waits to be merged with the one after it.
  struct Waiting {
    std::uint32_t start;
    std::uint32_t depth;  ///< Of its end.
  };

  Value* cells() { return reinterpret_cast<Value*>(this + 1); }
  Waiting* waiting() { return reinterpret_cast<Waiting*>(cells() + 2 * size_ + kAhead); }
  void show(std::uint64_t first, std::uint64_t second) {
    pair[0] = cells()[first];
    pair[1] = cells()[second];
  }

  [[nodiscard]] bool isMerging() const { return left_ != leftEnd_; }
  [[nodiscard]] bool isInserting() const { return low_ != high_; }

  /// 1 or 0. The bits of positive doubles are in the order of their values, and are quicker to get at.
  static std::uint64_t isPositive(Value order) {
    return order.bits() - 1 < Value(std::numeric_limits<double>::infinity()).bits() ? 1 : 0;
  }

  /// The processor can't predict an order, and a wrong guess would cost more than all the rest of a step. So
  /// a step loads what either order needs, and picks with a mask.
  static std::uint64_t pick(std::uint64_t which, std::uint64_t ifZero, std::uint64_t ifOne) {
    return ifZero ^ ((ifZero ^ ifOne) & (0 - which));
  }
  static Value pick(std::uint64_t which, Value ifZero, Value ifOne) {
    return Value::fromBits(pick(which, ifZero.bits(), ifOne.bits()));
  }

  [[gnu::always_inline]] bool tryToMerge(std::uint64_t takesSecond) {
    const std::uint64_t left = left_ + 1 - takesSecond;
    const std::uint64_t right = right_ + takesSecond;
    if (std::min(leftEnd_ - left, rightEnd_ - right) == 0) return false;
    const Value first = pair[0];
    const Value second = pair[1];
    pair[0] = pick(takesSecond, cells()[left_ + 1], first);
    cells()[to_++] = pick(takesSecond, first, second);
    pair[1] = pick(takesSecond, second, cells()[right_ + 1]);
    left_ = left;
    right_ = right;
    if (prefetches_ != 0) {
      __builtin_prefetch(cells()[left + kAhead].as());
      __builtin_prefetch(cells()[right + kAhead].as());
    }
    return true;
  }

  bool finishMerge(std::uint64_t takesSecond) {
    cells()[to_++] = pair[takesSecond];
    left_ += 1 - takesSecond;
    moved_ += leftEnd_ - left_;
    while (left_ != leftEnd_) cells()[to_++] = cells()[left_++];  // What is left of the right is in place.
    return proceed();
  }

  bool startRun() {
    scanned_ = end_ + 1;
    falls_ = kEitherWay;
    return scanned_ < size_ ? (show(end_, scanned_), true) : finishRun();
  }

  [[nodiscard]] bool continuesRun(std::uint64_t falls) const { return falls_ != 1 - falls; }

  [[gnu::always_inline]] bool tryToScan(std::uint64_t falls) {
    if (!continuesRun(falls) || scanned_ + 1 == size_) return false;
    falls_ = falls;
    ++scanned_;
    show(scanned_ - 1, scanned_);
    return true;
  }

  bool finishScan(std::uint64_t falls) {
    if (continuesRun(falls)) {
      falls_ = falls;
      ++scanned_;
    }
    // No two items of a falling run are equal, so turning it round is stable.
    if (falls_ == 1) std::reverse(cells() + end_, cells() + scanned_);
    insertionEnd_ = std::min(end_ + kShortestRun, size_);
    if (scanned_ >= insertionEnd_) return finishRun();
    // The answer that ended the run has ruled out one place for the next item.
    startInsertion(end_ + falls_, scanned_ - 1 + falls_);
    return true;
  }

  [[gnu::always_inline]] void startInsertion(std::uint64_t low, std::uint64_t high) {
    low_ = low;
    high_ = high;
    show((low + high) / 2, scanned_);
  }

  /// Halves the places that the item at `scanned_` may have.
  [[gnu::always_inline]] bool tryToInsert(std::uint64_t goesBefore) {
    const std::uint64_t middle = (low_ + high_) / 2;
    const std::uint64_t low = pick(goesBefore, middle + 1, low_);
    const std::uint64_t high = pick(goesBefore, high_, middle);
    if (low != high) {
      pair[0] = pick(goesBefore, cells()[(middle + 1 + high_) / 2], cells()[(low_ + middle) / 2]);
      low_ = low;
      high_ = high;
      return true;
    }
    if (scanned_ + 1 == insertionEnd_) return false;
    insertAt(low);
    startInsertion(end_, scanned_);
    return true;
  }

  [[gnu::always_inline]] void insertAt(std::uint64_t place) {
    Value carried = pair[1];
    for (const std::uint64_t last = scanned_++; place <= last; ++place) std::swap(carried, cells()[place]);
  }

  bool finishInsertion(std::uint64_t goesBefore) {
    insertAt(goesBefore != 0 ? low_ : high_);
    low_ = high_;
    return finishRun();
  }

  /// Halve the list again and again. The depth of the border between two runs is how many halvings it takes
  /// to part their middles. Merging the deepest first gives merges that are nearly as even as can be.
  bool finishRun() {
    const auto placeOfMiddle = [&](std::uint64_t from, std::uint64_t to) {
      return static_cast<std::uint32_t>(((from + to) << (kPlaces - 1)) / size_);
    };
    if (end_ > 0) depth_ = 1 + std::countl_zero(placeOfMiddle(start_, end_) ^ placeOfMiddle(end_, scanned_));
    return proceed();
  }

  bool proceed() {
    if (end_ < size_ && (waitingCount_ == 0 || waiting()[waitingCount_ - 1].depth < depth_)) {
      if (end_ > 0)
        waiting()[waitingCount_++] = {static_cast<std::uint32_t>(start_), static_cast<std::uint32_t>(depth_)};
      start_ = std::exchange(end_, scanned_);
      if (end_ < size_) return startRun();
    }
    if (waitingCount_ == 0) return false;
    startMerge(waiting()[--waitingCount_].start);
    return true;
  }

  /// Merges a waiting run into the current one. It is copied out first, and the result takes its place.
  void startMerge(std::uint64_t from) {
    right_ = std::exchange(start_, from);
    rightEnd_ = end_;
    to_ = from;
    left_ = size_;
    leftEnd_ = left_ + (right_ - from);
    moved_ += right_ - from;
    std::copy(cells() + from, cells() + right_, cells() + left_);
    show(left_, right_);
  }

  // The merge in progress.
  std::uint64_t left_ = 0;
  std::uint64_t leftEnd_ = 0;
  std::uint64_t right_ = 0;
  std::uint64_t rightEnd_ = 0;
  std::uint64_t to_ = 0;

  // The insertion in progress.
  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
  std::uint64_t insertionEnd_ = 0;

  std::uint64_t size_;
  std::uint64_t prefetches_;
  std::uint64_t moved_ = 0;

  // After the waiting runs comes the current one, from `start_` to `end_`, and then the newest, up to
  // `scanned_`.
  std::uint64_t start_ = 0;
  std::uint64_t end_ = 0;
  std::uint64_t scanned_ = 0;
  std::uint64_t falls_ = kEitherWay;  ///< Else 1 or 0, once the newest run has two items.
  std::uint64_t depth_ = 0;           ///< Of the border at `end_`.
  std::uint64_t waitingCount_ = 0;
};

}  // namespace paralox
