#include "paralox/core/vm/failure.hpp"

#include <fmt/core.h>

#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

constexpr std::size_t kInnerFrames = 12;
constexpr std::size_t kOuterFrames = 6;

bool failedOnNilThis(const Machine& machine) {
  const Insn& insn = *machine.pc;
  const bool hasReceiver = insn.op() == Op::GetField || insn.op() == Op::SetField ||
                           insn.op() == Op::GetMember || insn.op() == Op::Send;
  return hasReceiver && insn.c == kFirstParameter && machine.fp[kFirstParameter].isNil() &&
         machine.program.codeAt(&insn).function->isMethod;
}

}  // namespace

std::string Failure::text() const {
  std::string out = message + '\n';
  for (std::size_t i = 0; i < trace.size(); ++i) {
    if (omitted > 0 && i == gapAt) out += fmt::format("... {} more calls ...\n", omitted);
    out += fmt::format("[line {}] in {}\n", trace[i].span.line, trace[i].function);
  }
  for (const std::string& note : notes) out += "note: " + note + '\n';
  return out;
}

Failure describeFailure(const Machine& machine, std::string message, std::vector<std::string> notes) {
  std::vector<const Insn*> places;
  const Insn* pc = machine.pc;
  for (const Value* frame = machine.fp; frame != machine.stack.base(); frame = callerOf(frame)) {
    if (!machine.program.codeAt(pc).isHidden) places.push_back(pc);
    pc = callInstructionOf(frame);
  }
  Failure failure{.message = std::move(message), .notes = std::move(notes)};
  if (places.size() > kInnerFrames + kOuterFrames + 1) {
    failure.gapAt = kInnerFrames;
    failure.omitted = places.size() - kInnerFrames - kOuterFrames;
    places.erase(places.begin() + kInnerFrames, places.end() - kOuterFrames);
  }
  for (const Insn*& place : places) {
    const Code& code = machine.program.codeAt(place);
    const std::string& name = code.function->name;
    failure.trace.push_back({code.function->spans[code.indexOf(place)],
                             &place == &places.back() ? "script" : (name.empty() ? "fun" : name) + "()"});
  }
  if (failedOnNilThis(machine)) {
    failure.notes.emplace_back(
        "'this' is nil here: a method that is not bound gets a receiver only from a dotted call.");
  }
  return failure;
}

}  // namespace paralox
