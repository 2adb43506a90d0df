#include "paralox/core/vm/frames.hpp"

#include "paralox/core/vm/machine.hpp"

namespace paralox {

std::string Frame::title() const {
  if (isScript) return "script";
  return (code->function->name.empty() ? "fun" : code->function->name) + "()";
}

std::vector<const LocalInfo*> Frame::variables() const {
  std::vector<const LocalInfo*> result;
  for (const LocalInfo& local : code->function->locals) {
    if (local.from <= code->indexOf(pc) && code->indexOf(pc) < local.to) result.push_back(&local);
  }
  return result;
}

std::vector<Frame> visibleFrames(const Machine& machine, std::size_t most) {
  std::vector<Frame> frames;
  const Insn* pc = machine.pc;
  for (Value* frame = machine.fp; frame > machine.stack.base() && frames.size() < most;
       frame = callerOf(frame)) {
    const Code& code = machine.program.codeAt(pc);
    if (!code.isHidden) frames.push_back({&code, pc, frame, callerOf(frame) == machine.stack.base()});
    pc = callInstructionOf(frame);
  }
  return frames;
}

}  // namespace paralox
