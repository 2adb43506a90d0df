#include "paralox/core/vm/operators.hpp"

#include <array>

#include "paralox/core/vm/calls.hpp"

namespace paralox {
namespace {

using Window = std::array<Value, kFirstArgument + 2>;

void askAndCall(Machine& machine) {
  Insn& insn = *machine.pc;
  Site& site = machine.caches.siteForOperator(insn);
  ++site.lookUps.count;
  Window window;
  placeOperands(insn.op(), insn, machine.fp, site.isSwapped, window.data());
  std::optional<Recipe> scratch;
  callImplicitly(machine, site, machine.caches.recipeFor(site, window.data(), scratch), window,
                 relayFor(machine, insn.op()), machine.fp[insn.a]);
}

}  // namespace

bool isAtObjectOperator(const Machine& machine) {
  const std::optional<Operator> op = operatorOf(machine.pc->op());
  if (!op) return false;
  Window window;
  placeOperands(machine.pc->op(), *machine.pc, machine.fp, false, window.data());
  // An object may be the key of a map.
  return isObject(kindOf(window[kReceiverSlot])) ||
         (*op < Operator::GetIndex && isObject(kindOf(window[kFirstArgument])));
}

void operateOnObject(Machine& machine) {
  const bool isReported = machine.reporter != nullptr && !machine.program.codeAt(machine.pc).isHidden;
  isReported ? machine.reporter->watch(askAndCall) : askAndCall(machine);
}

}  // namespace paralox
