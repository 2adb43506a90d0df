#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "paralox/core/native/runtime/context.hpp"

namespace paralox::native {

/// The system would not map memory, or not let it run.
struct NoExecutableMemory {};
/// There is no room until the space is cleared.
struct SpaceIsFull {};

/// One machine's code and, near enough for the code to reach it, its data. No page of code is ever
/// writable and executable at once.
class CodeSpace {
 public:
  static constexpr std::size_t kCodeBytes = std::size_t{32} << 20U;
  static constexpr std::size_t kDataBytes = std::size_t{8} << 20U;

  explicit CodeSpace(Machine& machine);
  ~CodeSpace();
  CodeSpace(const CodeSpace&) = delete;
  CodeSpace& operator=(const CodeSpace&) = delete;

  [[nodiscard]] Context& context() const { return *context_; }
  /// Copies some bytes into the data.
  void* addData(const void* bytes, std::size_t size);

  /// Calls `write` with room for code. It gives how much it used, and then that can run.
  template <class Write>
  void addCode(Write write) {
    const std::span<std::uint8_t> room = unlock();
    try {
      codeUsed_ += write(room);
    } catch (...) {
      lock();
      throw;
    }
    lock();
  }

  /// What has been added so far will outlast `clear`.
  void keep() { kept_ = {codeUsed_, dataUsed_}; }
  void clear() { std::tie(codeUsed_, dataUsed_) = kept_; }

 private:
  std::span<std::uint8_t> unlock();
  void lock();

  std::uint8_t* memory_;
  Context* context_ = nullptr;
  std::size_t codeUsed_ = 0;
  std::size_t dataUsed_ = sizeof(Context);
  std::span<std::uint8_t> unlocked_;
  std::pair<std::size_t, std::size_t> kept_;
};

}  // namespace paralox::native
