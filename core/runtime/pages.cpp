#include "paralox/core/runtime/pages.hpp"

#include <sys/mman.h>

#include <new>

namespace paralox {
namespace {

Pages owning(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return Pages(static_cast<std::byte*>(memory));
}

}  // namespace

Pages zeroedPages(std::size_t bytes) { return owning(std::calloc(bytes, 1)); }
Pages alignedPages(std::size_t bytes) { return owning(std::aligned_alloc(kHugePageBytes, bytes)); }

void preferHugePages([[maybe_unused]] std::byte* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  void* aligned = start;
  if (std::align(kHugePageBytes, kHugePageBytes, aligned, bytes) != nullptr) {
    madvise(aligned, bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace paralox
