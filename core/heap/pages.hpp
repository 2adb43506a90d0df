#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

// Large blocks of raw memory, for the heap, the stack and loaded code.
namespace paralox {

struct FreePages {
  void operator()(void* pages) const { std::free(pages); }
};
using Pages = std::unique_ptr<std::byte, FreePages>;

inline Pages owning(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return Pages(static_cast<std::byte*>(memory));
}

// A large block from either of these costs nothing until it is touched.
inline Pages rawPages(std::size_t bytes) { return owning(std::malloc(bytes)); }
inline Pages zeroedPages(std::size_t bytes) { return owning(std::calloc(bytes, 1)); }

}  // namespace paralox
