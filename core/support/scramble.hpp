#pragma once

#include <cstdint>

namespace paralox {

/// A hash in which every bit of the word counts. Doubles differ in their high bits, addresses in their low.
constexpr std::uint32_t scramble(std::uint64_t word) {
  constexpr std::uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  word = (word ^ (word >> 32U) ^ 1U) * kGoldenRatio;
  return static_cast<std::uint32_t>(((word ^ (word >> 32U)) * kGoldenRatio) >> 32U);
}

}  // namespace paralox
