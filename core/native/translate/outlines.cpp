#include "paralox/core/native/translate/outlines.hpp"

namespace paralox::native {

void wipeDeadRegisters(Machine& machine, Outlines& outlines) {
  const Insn* pc = machine.pc;
  std::size_t upToCallee = kMostRegisters;
  for (Value* frame = machine.fp; frame != machine.stack.base(); frame = callerOf(frame)) {
    const Code& code = machine.program.codeAt(pc);
    if (const Outline& outline = outlines.of(code); outline.isSupported) {
      const Registers live =
          frame == machine.fp ? outline.live[code.indexOf(pc)] : outline.liveAcross(code, code.indexOf(pc));
      for (std::size_t reg = 0; reg < code.function->frameSize && reg < upToCallee; ++reg) {
        if (!live[reg] && frame[reg].isCell()) frame[reg] = Value::nil();
      }
    }
    pc = callInstructionOf(frame);
    upToCallee = static_cast<std::size_t>(frame - callerOf(frame));
  }
}

}  // namespace paralox::native
