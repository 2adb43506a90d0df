// Runs one instruction and returns, where the interpreter's own handlers would go on to the next. Machine
// code uses this for the instructions that it does not translate.

#include <array>
#include <utility>

#include "paralox/core/interpreter/fast/second_tries.hpp"
#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/interpreter/slow_paths.hpp"

namespace paralox {
namespace {

template <Quick kQuick>
[[gnu::flatten]] void runAlone(Machine& machine) {
  fast::Cursor at{machine.pc, machine.fp, machine, machine.fuel, {}, 0};
  fast::Then then = fast::execute<kQuick>(at);
  if constexpr (constexpr auto kSecond = fast::secondTryFor<kQuick>(); kSecond.has_value()) {
    if (then == fast::Then::Miss) then = std::integral_constant<fast::Path, *kSecond>::value(at);
  }
  if (then == fast::Then::Miss) return slow::pathFor(originalOf(kQuick))(machine);
  if (then == fast::Then::Native) return fast::runBuiltIn(machine);
  machine.pc = at.pc + (then == fast::Then::Next ? 1 : 0);
  machine.fp = at.fp;
  machine.fuel = at.fuel;
}

template <std::size_t... kIndex>
constexpr auto loneHandlers(std::index_sequence<kIndex...> /*indexes*/) {
  return std::array<slow::Path, sizeof...(kIndex)>{runAlone<static_cast<Quick>(kIndex)>...};
}

}  // namespace

void runOneInstruction(Machine& machine) {
  static constexpr auto kHandlers = loneHandlers(std::make_index_sequence<kOriginalOp.size()>());
  kHandlers[static_cast<std::size_t>(machine.pc->quick)](machine);
}

}  // namespace paralox
