#include "paralox/core/state/frames.hpp"

#include "paralox/core/state/program_state.hpp"

namespace paralox {
namespace {

constexpr std::size_t kInnerFrames = 12;
constexpr std::size_t kOuterFrames = 6;

}  // namespace

std::string Frame::title() const {
  if (isScript) return "script";
  if (code->function->isVariable) return "var " + code->function->name;
  return (code->function->name.empty() ? "fun" : code->function->name) + "()";
}

std::vector<const LocalInfo*> Frame::variables() const {
  std::vector<const LocalInfo*> result;
  for (const LocalInfo& local : code->function->locals) {
    if (local.from <= code->indexOf(pc) && code->indexOf(pc) < local.to) result.push_back(&local);
  }
  return result;
}

std::vector<Frame> visibleFrames(const ProgramState& state, std::size_t most) {
  std::vector<Frame> frames;
  const Insn* pc = state.pc;
  for (Value* frame = state.fp; frame > state.stack.base() && frames.size() < most; frame = callerOf(frame)) {
    const Code& code = state.program.codeAt(pc);
    if (!code.isHidden) frames.push_back({&code, pc, frame, callerOf(frame) == state.stack.base()});
    pc = callInstructionOf(frame);
  }
  return frames;
}

Failure describeFailure(const ProgramState& state, std::string message) {
  std::vector<Frame> frames = visibleFrames(state);
  Failure failure{.message = std::move(message)};
  if (frames.size() > kInnerFrames + kOuterFrames + 1) {
    failure.gapAt = kInnerFrames;
    failure.omitted = frames.size() - kInnerFrames - kOuterFrames;
    frames.erase(frames.begin() + kInnerFrames, frames.end() - kOuterFrames);
  }
  for (const Frame& frame : frames) failure.trace.push_back({frame.span(), frame.title()});
  return failure;
}

}  // namespace paralox
