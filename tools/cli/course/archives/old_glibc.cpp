// libarchive's zip writer calls arc4random_buf, which glibc has only since 2.36. Linked statically, that one
// call would keep the program from starting on Ubuntu 22.04, and so on Gradescope. The linker sends it here.
#include <sys/random.h>

#include <cstddef>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void __wrap_arc4random_buf(void* buffer, std::size_t size) {
  // It is asked only for the salt of an encrypted archive, which Paralox never writes.
  if (getrandom(buffer, size, 0) != static_cast<ssize_t>(size)) std::abort();
}
