#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace paralox {

struct FreePages {
  void operator()(void* pages) const { std::free(pages); }  // NOLINT(cppcoreguidelines-no-malloc)
};
using Pages = std::unique_ptr<std::byte, FreePages>;

/// Zeroed memory, which costs nothing until it is touched.
inline Pages allocatePages(std::size_t bytes) {
  Pages pages(static_cast<std::byte*>(std::calloc(bytes, 1)));  // NOLINT(cppcoreguidelines-no-malloc)
  if (!pages) throw std::bad_alloc();
  return pages;
}

}  // namespace paralox
