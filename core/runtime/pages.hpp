#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace paralox {

struct FreePages {
  void operator()(void* pages) const { std::free(pages); }
};
using Pages = std::unique_ptr<std::byte, FreePages>;

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;

// Memory from these costs nothing until it is touched. They throw `std::bad_alloc`.
Pages zeroedPages(std::size_t bytes);
/// Not zeroed. The size must be a multiple of `kHugePageBytes`.
Pages alignedPages(std::size_t bytes);

/// Asks the system for large pages, which make a large heap faster and a small one wasteful.
void preferHugePages(std::byte* start, std::size_t bytes);

}  // namespace paralox
