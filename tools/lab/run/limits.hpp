#pragma once

#include <cstddef>
#include <cstdint>

#include "paralox/core/host/options.hpp"

namespace paralox::lab {

/// What one recorded run may cost. By default, a program that loops, prints or allocates for ever is soon cut
/// off.
struct Limits {
  RunOptions run = {.maxSteps = 100'000'000, .maxMemory = std::size_t{512} << 20U};
  std::size_t maxOutput = std::size_t{1} << 20U;  ///< Bytes on both streams together; 0 is no limit.
};

}  // namespace paralox::lab
