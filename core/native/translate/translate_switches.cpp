// A model's switches (state/switches.hpp), which a program may turn in a hot loop.

#include <cstddef>

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {

using Hidden = Globals::Hidden;

Node* Translator::switches() {
  Global& global = machine.switches.current;
  return load({address(&global.value), 0, aliasOf(global)}, Rep::Tagged, allBut(kUnset));
}

void Translator::turn() {
  if (a()->isConstant() && b()->isConstant()) {
    for (const auto& known : machine.switches.knownTurns(a()->value(), b()->value(), insn().c != 0))
      when(isSame(switches(), constant(known.first)), [&] { bindSwitches(constant(known.second)); });
  }
  if (isAlive()) bindSwitches(callHelper(helpers::turned, {a(), b(), raw(insn().c)}, kAny));
}

// These two are `Globals::bind` and `unbind`, for a variable that is always declared.

void Translator::bindSwitches(Node* setting) {
  Global& global = machine.switches.current;
  const Place topPlace{address(&machine.globals.hiddenTop()), 0, kVolatile};
  Node* top = load(topPlace, Rep::Raw);
  // The interpreter makes more room.
  require(!compare(Test::Same, top, load({address(&machine.globals.hiddenEnd()), 0, kVolatile}, Rep::Raw)),
          Reason::Helper);
  store({top, offsetof(Hidden, global), kVolatile}, address(&global));
  store({top, offsetof(Hidden, value), kVolatile}, switches());
  store({top, offsetof(Hidden, frame), kVolatile}, frameAddress(frameBase));
  store(topPlace, compute(Ir::Advance, Rep::Raw, top, nullptr, sizeof(Hidden)));
  store({address(&global.value), 0, aliasOf(global)}, setting);
  next();
}

void Translator::turnBack() {
  Global& global = machine.switches.current;
  const Place topPlace{address(&machine.globals.hiddenTop()), 0, kVolatile};
  Node* top =
      compute(Ir::Advance, Rep::Raw, load(topPlace, Rep::Raw), nullptr, -std::int64_t{sizeof(Hidden)});
  store(topPlace, top);
  store({address(&global.value), 0, aliasOf(global)},
        load({top, offsetof(Hidden, value), kVolatile}, Rep::Tagged, allBut(kUnset)));
  next();
}

}  // namespace paralox::native
