// The instructions whose meaning is up to the object model: reads, writes, calls and creations. Each takes a
// recipe from its site's cache, or has the model asked for one, and carries it out.

#include <array>

#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/interpreter/slow/operands.hpp"
#include "paralox/core/vm/members.hpp"
#include "paralox/core/vm/operators.hpp"
#include "paralox/core/vm/words.hpp"

namespace paralox::slow {
namespace {

void lookUpAt(Machine& machine, Site& site) {
  const Operands at(machine);
  const Op op = at.insn.op();
  site.wasReached = true;
  if (op == Op::Call) return callValue(machine, site, at.window(), at.c());
  std::array<Value, kFirstArgument + 1> spare;
  const bool hasWindow = infoOf(op).b == Operand::Window;
  const bool writes = infoOf(op).a == Operand::In;
  Value* window = hasWindow ? at.window() : spare.data();
  if (op != Op::Create) window[site.info.question == Question::Call ? kCalleeSlot : kReceiverSlot] = at.c();
  if (op == Op::Send) return send(machine, site, window);
  if (writes) window[kFirstArgument] = at.a();
  std::optional<Recipe> scratch;
  const Recipe& recipe = machine.caches.recipeFor(site, window, scratch);
  if (op == Op::TypeOf) return finish(machine, recipe.result);
  if (op == Op::Create) {
    if (recipe.creates()) return createAndCall(machine, site, recipe, window);
    if (recipe.action == Plan::Action::Load) return finish(machine, recipe.source.fetch(window));
    throw RuntimeError("The object model answered a declaration with a plan that creates nothing.");
  }
  if (recipe.calls()) {
    return callImplicitly(machine, site, recipe, {window, hasWindow ? site.info.windowSize() : spare.size()},
                          relayFor(machine, op), at.a());
  }
  if (!writes) return finish(machine, readMember(machine, site, recipe, window));
  writeMember(machine, recipe, window);
  ++machine.pc;
}

/// Most of a very long function is straight-line code that runs once, for which a site and a plan would take
/// several times the memory of the code. So there a look-up gets a site only when it runs again.
[[gnu::noinline]] void lookUpOnce(Machine& machine, Insn& insn) {
  insn.mayRunOnce = false;
  Site site(*insn.siteInfo, *insn.siteName);
  site.locate(machine.program.codeAt(&insn), insn);
  site.isTemporary = true;
  lookUpAt(machine, site);
}

}  // namespace

void lookUp(Machine& machine) {
  Insn& insn = *machine.pc;
  if (!insn.mayRunOnce || insn.cache.site != Caches::kNoSite)
    return lookUpAt(machine, machine.caches.site(insn));
  lookUpOnce(machine, insn);
}

void perform(Machine& machine) {
  const Operands at(machine);
  if (!performNext(machine, at.window())) machine.pc = at.insn.target;
}

void observe(Machine& machine) {
  const Op op = machine.pc->op();
  // Only the slow paths tell the reporter what they do. A return has none, and nothing to tell.
  machine.reporter->watch(infoOf(op).flow == Flow::Leave ? runOneInstruction : pathFor(op));
}

}  // namespace paralox::slow
