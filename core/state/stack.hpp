#pragma once

#include <cstddef>

#include "paralox/core/bytecode/instruction.hpp"
#include "paralox/core/heap/pages.hpp"
#include "paralox/core/heap/tracer.hpp"

namespace paralox {

struct Insn;

inline Insn* callInstructionOf(const Value* frame) { return frame[kReturnRegister].asRaw<Insn>(); }
inline Value* callerOf(const Value* frame) { return frame[kCallerRegister].asRaw<Value>(); }

/// The frames of all calls in progress.
///
/// Frames are not cleared on entry. Instead each collection updates every register below the top and
/// wipes every one above it that has been used, so a register may hold garbage but never a stale address.
class Stack {
 public:
  static constexpr std::size_t kPromisedDepth = 100'000;

  explicit Stack(std::size_t maxBytes);

  [[nodiscard]] Value* base() const { return reinterpret_cast<Value*>(pages_.get()); }
  /// A frame may start here or below without asking.
  [[nodiscard]] const Value* limit() const { return limit_; }

  /// Some function needs so many registers. The depth limit grows with the largest that can recurse.
  void expectFrame(std::size_t size, bool canRecurse);
  [[nodiscard]] bool overflowsAt(const Value* frame) const { return offsetOf(frame) > deepest_; }
  /// The limit for a function that costs no steps, whose call a site may skip. It is so much further on that
  /// only a getter which reads itself gets there.
  [[nodiscard]] bool overflowsFreelyAt(const Value* frame) const {
    return offsetOf(frame) > deepest_ + 8 * slack();
  }
  /// Makes room for a frame that starts here. The stack may move: `moved` is told by how many bytes.
  template <class Moved>
  void reach(const Value* frame, Moved moved) {
    const std::size_t offset = offsetOf(frame);
    if (offset + kStride + slack() > capacity_) {
      const auto before = reinterpret_cast<std::uintptr_t>(base());
      grow(offset + kStride + slack());
      moved(reinterpret_cast<std::uintptr_t>(base()) - before);
    }
    setLimit(offset);
  }

  void trace(Tracer& tracer, Value* frame, std::size_t frameSize);
  [[nodiscard]] std::size_t offsetOf(const Value* frame) const {
    return static_cast<std::size_t>(frame - base());
  }

 private:
  static constexpr std::size_t kStride = 512;

  /// Past a frame's start: the frame, a window that a built-in opens beyond it, and a callee that is free.
  [[nodiscard]] std::size_t slack() const { return 2 * largestFrame_ + 1024; }
  void grow(std::size_t needed);
  void setLimit(std::size_t frame);

  const Value* limit_ = nullptr;
  Pages pages_;
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;  ///< Registers from here on are zero.
  std::size_t largestFrame_ = 0;
  std::size_t largestRecursiveFrame_ = 16;
  std::size_t deepest_ = 0;
  std::size_t mostRegisters_;
};

}  // namespace paralox
