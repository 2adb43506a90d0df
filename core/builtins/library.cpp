// What a model's own Lox functions use to pass a call on. A program can't see these.

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/vm/calls.hpp"

namespace paralox {
namespace {

template <bool kChecksAnnotations>
void applyToList(Machine& machine, const Builtin& /*itself*/, Arguments arguments) {
  callWithParameters(machine, arguments[0], arguments[1].as<List>()->view(), kChecksAnnotations);
}

constexpr std::array kLibraryBuiltIns{
    takingOver("apply", 2, {kAnything, kAList}, applyToList<true>),
    takingOver("enter", 2, {kAnything, kAList}, applyToList<false>),
};

}  // namespace

std::span<const Builtin> libraryBuiltIns() { return kLibraryBuiltIns; }

}  // namespace paralox
