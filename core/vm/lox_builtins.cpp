#include "paralox/core/vm/lox_builtins.hpp"

#include <algorithm>

#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/linker.hpp"

namespace paralox {

const Code* LoxBuiltIns::find(const Builtin& builtin, const Insn* call) const {
  auto found = copies_.find({&builtin, call});
  if (found == copies_.end()) found = copies_.find({&builtin, nullptr});
  return found != copies_.end() ? found->second : nullptr;
}

void LoxBuiltIns::enter(Machine& machine, const Builtin& builtin, Arguments arguments) {
  Value* frame = arguments.data() - kFirstParameter;
  const Code* code = find(builtin, machine.pc);
  if (code == nullptr) {
    code = &loadCopy(machine, builtin);
    copies_.emplace(std::pair(&builtin, copies_.size() < kMostCopies ? machine.pc : nullptr), code);
    frame = machine.reach(frame);  // Its frame may be the largest yet.
  }
  enterFrame(machine, frame, Value::nil(), *code);
}

const Code& LoxBuiltIns::loadCopy(Machine& machine, const Builtin& builtin) {
  Unit unit = compile(builtin.source);
  for (Function& function : unit.functions) {
    function.span = {};
    std::fill(function.positions.begin(), function.positions.end(), kNowhere);
  }
  const Code& code = *load(machine, std::move(unit), Origin::Runtime).back();
  constexpr Register kCallback = kFirstParameter + 1;
  for (Insn& insn : std::span(code.entry, code.size)) {
    if (insn.op() == Op::GetGlobal) {
      const Global own{.value = insn.global->builtIn, .name = insn.global->name};
      insn.global = &globals_.try_emplace(own.name, own).first->second;
    }
    // Of all that it does, an observer is told only of the calls that go back into the program.
    if (infoOf(insn.op()).k == Operand::Site && (insn.op() != Op::Call || insn.c != kCallback)) unwatch(insn);
  }
  return code;
}

void LoxBuiltIns::trace(Tracer& tracer) {
  for (auto& entry : globals_) tracer.visit(entry.second.value);
}

}  // namespace paralox
