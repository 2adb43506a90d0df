#pragma once

#include <cstddef>

// The sizes that trade memory for time. The nursery is where new cells are made. "Stress" is --gc-stress,
// which collects as often as it can afford, to expose a reference that the collector was not told of.
namespace paralox {

/// Fits in a core's own cache. The nursery grows from here while much of it survives.
inline constexpr std::size_t kSmallestNursery = std::size_t{512} << 10U;
/// Beyond this it grows only to pay for scanning a very deep stack.
inline constexpr std::size_t kLargestNursery = std::size_t{8} << 20U;
inline constexpr std::size_t kZeroingStep = std::size_t{8} << 10U;
inline constexpr std::size_t kSmallestMajorThreshold = std::size_t{4} << 20U;
/// Under stress, what one chance to collect may cost in values scanned. Dearer collections wait their turn.
inline constexpr std::size_t kStressAllowance = 8192;

}  // namespace paralox
