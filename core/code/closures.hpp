#pragma once

#include "paralox/core/code/code.hpp"

// How a function reaches the variables around it. A closure holds copies of them, or of their boxes. A lifted
// function, which is only ever called, has no closure, and finds them in the frame that declared it.
namespace paralox {

/// Without its captures.
inline Closure* newClosure(Heap& heap, const Code& code) {
  auto* closure = heap.allocate<Closure>(code.closureShape, code.closureKind, 2 + code.captures.size());
  closure->entry = code.entry;
  return closure;
}

/// Copies a new closure's captures from the frame that makes it.
inline void fillCaptures(Closure* closure, const Code& code, const Value* frame) {
  Value* capture = closure->captures();
  for (const CaptureSource source : code.captures) {
    *capture++ = source.isCapture ? frame[kClosureRegister].as<Closure>()->captures()[source.index]
                                  : frame[source.index];
  }
}

/// What a callee must be for a call to enter it at once, with no question to the model: a method if and only
/// if there is a receiver, with no annotations, and with a parameter for each value that is passed.
struct DirectEntry {
  constexpr DirectEntry(std::uint64_t argumentCount, bool hasReceiver)
      : kind(hasReceiver ? Kind::Method : Kind::Closure), count(argumentCount + (hasReceiver ? 1 : 0)) {}

  Kind kind;
  std::uint64_t count;  ///< Its `Code::directCount`.
};

inline bool entersDirectly(const Cell* callee, std::uint64_t argumentCount, bool hasReceiver) {
  const DirectEntry wanted(argumentCount, hasReceiver);
  return callee->kind == wanted.kind &&
         static_cast<const Closure*>(callee)->entry[-1].argumentCount == wanted.count;
}

/// The same for every callee of a shape, as a plan or the compiler knows it.
inline bool entersDirectly(const Shape& callee, std::uint64_t argumentCount, bool hasReceiver) {
  const DirectEntry wanted(argumentCount, hasReceiver);
  return callee.kind == wanted.kind && callee.code != nullptr && callee.code->directCount == wanted.count;
}

/// Whether `apply` or `enter` can start a function on so many parameters, with no question to the model.
inline bool takesUnchecked(const Shape& callee, std::size_t count, bool checksAnnotations) {
  return callee.code != nullptr && callee.function->parameters.size() == count &&
         (!checksAnnotations || callee.annotations.empty());
}

/// Fills the window of an `Enter` instruction.
[[gnu::always_inline]] inline void passStepParameters(const Insn& enter, Value* frame) {
  const auto [copied, given, all] = stepParameters(enter.argumentCount);
  Value* parameters = frame + enter.b + kFirstParameter;
  for (std::uint32_t i = 0; i < copied; ++i) parameters[i] = frame[kFirstParameter + i];
  for (std::uint32_t i = given; i < all; ++i) parameters[i] = Value::nil();
}

/// The frame of the function that declared a lifted one, so many declarers out.
inline Value* declarerFrame(Value* frame, unsigned hops) {
  for (; hops > 0; --hops) frame -= frame[kClosureRegister].bits();
  return frame;
}

struct LiftedFrame {
  Value* frame;
  Value link;  ///< What it holds in place of a closure: how far down its declarer's frame is.
};

/// The frame that a `CallLifted` instruction opens.
inline LiftedFrame liftedFrame(const Insn& call, Value* caller) {
  Value* frame = caller + call.b + 1;
  return {frame, Value::fromBits(static_cast<std::uint64_t>(frame - declarerFrame(caller, call.c)))};
}

}  // namespace paralox
