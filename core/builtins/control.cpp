// The built-ins for errors and for blocks of words. Those that call back into the program enter a routine in
// bytecode (routines.hpp), so the C++ stack never grows with the program's.

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/words.hpp"

namespace paralox {
namespace {

Value error(Machine& machine, Arguments arguments) { throw RuntimeError(shownText(machine, arguments[0])); }

/// The arguments stay where they are, and become the parameters of the routine's frame.
void enterRoutine(Machine& machine, const Code& routine, Arguments arguments) {
  enterFrame(machine, arguments.data() - kFirstParameter, Value::nil(), routine);
}

void attempt(Machine& machine, const Builtin& /*itself*/, Arguments arguments) {
  enterRoutine(machine, arguments.size() == 1 ? *machine.routines.attempt : *machine.routines.attemptWith,
               arguments);
}

Value word(Machine& machine, Arguments arguments) {
  return newWord(machine.heap, machine.names.intern(textIn(machine, arguments[0])));
}

Value bind(Machine& machine, Arguments arguments) {
  bindWords(machine, arguments[0].as<List>(), arguments[1]);
  return Value::nil();
}

void perform(Machine& machine, const Builtin& /*itself*/, Arguments arguments) {
  enterRoutine(machine, *machine.routines.perform, arguments);
}

constexpr std::array kControlBuiltIns{
    Builtin{"error", 1, {kAnything}, error},
    takingOver("attempt", 1, {kCallable, kCallable}, attempt),
    Builtin{"word", 1, {kAString}, word, Gives{kindsOf(Kind::Word)}, Effects::None},
    Builtin{"bind", 2, {kAList, kAnything}, bind},
    takingOver("perform", 2, {kAList, kAnything}, perform),
};

}  // namespace

std::span<const Builtin> controlBuiltIns() { return kControlBuiltIns; }

}  // namespace paralox
