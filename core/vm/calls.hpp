#pragma once

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/code/closures.hpp"
#include "paralox/core/vm/machine.hpp"

// What calling means, in full. Each of these starts with the machine at the calling instruction, and
// leaves it at the callee's first instruction or, if the result is known, after the call.
namespace paralox {

/// For a call whose arguments come from a list. The compiler checks those that are written out.
inline void checkArgumentCount(std::size_t count) {
  constexpr std::size_t kMostArguments = 255;
  if (count > kMostArguments) throw RuntimeError("Can't have more than 255 arguments.");
}

void callValue(Machine& machine, Site& site, Value* window, Value callee);
/// The receiver is in the window already.
void send(Machine& machine, Site& site, Value* window);
/// As `send`, but asks the model whatever the site has cached.
void sendAfresh(Machine& machine, Site& site, Value* window);
/// `closure` is what the frame's first register gets.
void enterFrame(Machine& machine, Value* frame, Value closure, const Code& code);

/// Makes the call that a recipe asks for where none is written: that of an accessor or an operator. The
/// operands are laid out as in a window. If there is a `relay`, the call returns to that, which has `kept` as
/// its parameter.
void callImplicitly(Machine& machine, Site& site, const Recipe& recipe, std::span<const Value> operands,
                    const Code* relay = nullptr, Value kept = {});
/// Carries out the recipe of a literal that runs something on the new object.
void createAndCall(Machine& machine, Site& site, const Recipe& recipe, Value* window);
/// Makes a site's plain or dotted call for a built-in, with arguments that are not on the stack.
void callWithList(Machine& machine, Site& site, Value subject, std::span<const Value> arguments);

inline void finish(Machine& machine, Value result) { machine.fp[(machine.pc++)->a] = result; }

inline void callNative(Machine& machine, const Native& callee, Value* window, std::size_t argumentCount,
                       bool hasReceiver) {
  const Builtin& builtin = *callee.builtin;
  const std::size_t receivers = hasReceiver ? 1 : 0;
  const Arguments arguments(window + kFirstArgument - receivers, argumentCount + receivers);
  builtin.check(machine.display, arguments);
  if (builtin.function != nullptr) [[likely]]
    return finish(machine, builtin.function(machine, arguments));
  builtin.takeOver(machine, builtin, arguments);
}

/// `Map()`, the one built-in type that can be called.
Value constructMap(Machine& machine, std::size_t argumentCount);
/// Makes the object that the recipe describes.
Value create(Machine& machine, const Site& site, const Recipe& recipe, const Value* window);

}  // namespace paralox
