#include "paralox/core/native/runtime/code_space.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

namespace paralox::native {
namespace {

constexpr std::size_t kLargestPiece = std::size_t{1} << 20U;
constexpr std::size_t kCodeAlignment = 64;

constexpr std::size_t roundUp(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace

CodeSpace::CodeSpace(Machine& machine)
    : memory_(static_cast<std::uint8_t*>(mmap(nullptr, kCodeBytes + kDataBytes, PROT_READ | PROT_WRITE,
                                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
  if (memory_ == MAP_FAILED) throw NoExecutableMemory();
  context_ = new (memory_ + kCodeBytes) Context{};
  context_->machine = &machine;
}

CodeSpace::~CodeSpace() {
  context_->~Context();
  munmap(memory_, kCodeBytes + kDataBytes);
}

void* CodeSpace::addData(const void* bytes, std::size_t size) {
  if (dataUsed_ + size > kDataBytes) throw SpaceIsFull();
  return std::memcpy(
      memory_ + kCodeBytes + std::exchange(dataUsed_, dataUsed_ + roundUp(size, sizeof(Value))), bytes, size);
}

std::span<std::uint8_t> CodeSpace::unlock() {
  codeUsed_ = roundUp(codeUsed_, kCodeAlignment);
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t start = codeUsed_ / page * page;
  if (start + kLargestPiece > kCodeBytes) throw SpaceIsFull();
  unlocked_ = {memory_ + start, kLargestPiece};
  if (mprotect(unlocked_.data(), unlocked_.size(), PROT_READ | PROT_WRITE) != 0) throw NoExecutableMemory();
  return unlocked_.subspan(codeUsed_ - start);
}

void CodeSpace::lock() {
  const auto used = static_cast<std::size_t>(memory_ + codeUsed_ - unlocked_.data());
  if (mprotect(unlocked_.data(), used, PROT_READ | PROT_EXEC) != 0) throw NoExecutableMemory();
  // Most processors other than x86 must be told that there is new code.
  auto* start = reinterpret_cast<char*>(unlocked_.data());
  __builtin___clear_cache(start, start + used);
}

}  // namespace paralox::native
