#include "paralox/core/state/stack.hpp"

#include <algorithm>
#include <cstring>

namespace paralox {

Stack::Stack(std::size_t maxBytes)
    : mostRegisters_(std::min(maxBytes, std::size_t{512} << 20U) / sizeof(Value)) {
  grow(4 * kStride + slack());
}

void Stack::expectFrame(std::size_t size, bool canRecurse) {
  largestFrame_ = std::max(largestFrame_, size);
  if (canRecurse) largestRecursiveFrame_ = std::max(largestRecursiveFrame_, size);
  deepest_ = std::min(largestFrame_ + (kPromisedDepth + kStride) * largestRecursiveFrame_, mostRegisters_);
}

void Stack::grow(std::size_t needed) {
  const std::size_t capacity = std::max(needed, 4 * capacity_);
  Pages larger = zeroedPages(capacity * sizeof(Value));
  if (used_ > 0) std::memcpy(larger.get(), pages_.get(), used_ * sizeof(Value));
  pages_ = std::move(larger);
  capacity_ = capacity;
}

void Stack::setLimit(std::size_t frame) {
  const std::size_t limit = std::min({frame + kStride, deepest_, capacity_ - slack()});
  limit_ = base() + limit;
  used_ = std::min(std::max(used_, std::max(limit, frame) + slack()), capacity_);
}

void Stack::trace(Tracer& tracer, Value* frame, std::size_t frameSize) {
  const std::size_t top = offsetOf(frame) + frameSize;
  tracer.visit(std::span(base(), top));
  std::fill(base() + top, base() + std::max(top, used_), Value(0.0));
  used_ = top;
  setLimit(offsetOf(frame));
}

}  // namespace paralox
