#pragma once

#include "paralox/core/builtins/builtin.hpp"
#include "paralox/core/vm/machine.hpp"

// What calling means, in full. Each of these starts with the machine at the calling instruction, and
// leaves it at the callee's first instruction or, if the result is known, after the call.
namespace paralox {

inline constexpr std::size_t kMostArguments = 255;

void callValue(Machine& machine, Site& site, Value* window, Value callee);
/// The receiver is in the window already.
void send(Machine& machine, Site& site, Value* window);
/// As `send`, but asks the model whatever the site has cached.
void sendAfresh(Machine& machine, Site& site, Value* window);
/// `closure` is what the frame's first register gets.
void enterFrame(Machine& machine, Value* frame, Value closure, const Code& code);

/// Runs a recipe's function on a list of the items. The instruction gets `outcome`, if there is one, in
/// place of the function's result.
void runWithList(Machine& machine, const Recipe& recipe, std::span<const Value> items,
                 std::optional<Value> outcome = {});
/// Enters a closure, or has the site's model call any other value, with exactly these parameters.
void callWithParameters(Machine& machine, Value callee, std::span<const Value> parameters,
                        bool checksAnnotations);

inline void finish(Machine& machine, Value result) { machine.fp[(machine.pc++)->a] = result; }

inline void callNative(Machine& machine, const Native& callee, Value* window, std::size_t argumentCount,
                       bool hasReceiver) {
  const Builtin& builtin = *callee.builtin;
  const std::size_t receivers = hasReceiver ? 1 : 0;
  const Arguments arguments(window + kFirstArgument - receivers, argumentCount + receivers);
  if (!builtin.admits(arguments)) [[unlikely]]
    builtin.refuse(machine, arguments);
  if (builtin.function != nullptr) [[likely]]
    return finish(machine, builtin.function(machine, arguments));
  builtin.takeOver(machine, builtin, arguments);
}

/// Makes the object that the recipe describes.
Value create(Machine& machine, const Site& site, const Recipe& recipe, const Value* window);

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

/// Whether the value is a function that this call can enter with no check by the model.
inline bool entersDirectly(const Cell* callee, std::uint64_t argumentCount, bool hasReceiver) {
  return callee->kind == (hasReceiver ? Kind::Method : Kind::Closure) &&
         static_cast<const Closure*>(callee)->entry[-1].argumentCount ==
             argumentCount + (hasReceiver ? 1 : 0);
}

/// The frame of the function that declared a lifted one, so many declarers out.
inline Value* declarerFrame(Value* frame, unsigned hops) {
  for (; hops > 0; --hops) frame -= frame[kClosureRegister].bits();
  return frame;
}

/// What a lifted function's frame holds in place of a closure: how far down its declarer's frame is.
inline Value linkFor(const Value* frame, Value* caller, unsigned hops) {
  return Value::fromBits(static_cast<std::uint64_t>(frame - declarerFrame(caller, hops)));
}

}  // namespace paralox
