// Guesses at the cause of an error, such as a misspelt name. The search is slow, so it is made only for an
// error that nothing caught.

#include "paralox/core/vm/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/core/support/suggestion.hpp"

namespace paralox {
namespace {

using NameList = std::vector<std::string>;

NameList membersOf(Machine& machine, Value object) {
  NameList names;
  const auto addSlots = [&](Value holder) {
    const Shape& shape = shapeOf(machine.heap, holder);
    for (std::uint32_t i = 0; i < shape.count; ++i) names.push_back(shape.slot(i).name->text);
  };
  if (kindOf(object) != Kind::Object) return names;
  addSlots(object);
  Lineage& lineage = machine.hierarchy.prepare(*shapeOf(machine.heap, object).lineage);
  for (Ancestors rest(lineage); !rest.empty(); rest.advance()) addSlots(rest.front()->object);
  return names;
}

std::optional<std::string> nearMiss(const std::string& typed, NameList known) {
  std::erase(known, typed);
  // Any one letter is a slip away from any other.
  const auto closest = typed.size() > 1 ? closestName(typed, known) : std::nullopt;
  return closest ? std::optional(fmt::format("Did you mean '{}'?", *closest)) : std::nullopt;
}

std::optional<std::string> hintForVariable(Machine& machine, const Frame& frame, const std::string& typed) {
  const Function& function = *frame.code->function;
  if (function.isMethod) {
    const NameList members = membersOf(machine, frame.registers[kFirstParameter]);
    if (std::find(members.begin(), members.end(), typed) != members.end())
      return fmt::format("Did you mean 'this.{}'?", typed);
  }
  NameList known(function.captureNames.begin(), function.captureNames.end());
  for (const LocalInfo* local : frame.variables()) known.emplace_back(local->name);
  for (const bool declared : {true, false}) {
    for (const Global& global : machine.globals.all()) {
      if (global.declared == declared && !global.value.isUnset()) known.push_back(global.name->text);
    }
  }
  return nearMiss(typed, std::move(known));
}

std::string hintForNilThis(const Machine& machine, const Frame& frame) {
  const Insn* call = callInstructionOf(frame.registers);
  const Span span = machine.program.spanOf(call);
  return fmt::format(
      "'this' is nil because {} was called{} without a receiver. Reading a method does not bind it in this "
      "variant.",
      frame.title(), span.line > 0 ? " on " + span.shortPlace() : "");
}

}  // namespace

std::optional<std::string> hintFor(Machine& machine, const RuntimeError& error) {
  const std::vector<Frame> frames = visibleFrames(machine, 1);
  if (frames.empty() || frames.front().pc != machine.pc) return std::nullopt;
  const Frame& frame = frames.front();
  if (error.unknown == RuntimeError::Unknown::Variable)
    return hintForVariable(machine, frame, error.unknownName);
  const Op op = frame.pc->op();
  if (op != Op::GetField && op != Op::SetField && op != Op::GetMember && op != Op::Send) return std::nullopt;
  const Value receiver = frame.registers[frame.pc->c];
  if (receiver.isNil() && frame.pc->c == kFirstParameter && frame.code->function->isMethod)
    return hintForNilThis(machine, frame);
  if (error.unknown != RuntimeError::Unknown::Member) return std::nullopt;
  NameList known = membersOf(machine, receiver);
  for (const Global& global : machine.globals.all()) {
    if (!global.generic.isUnset() && shapeOf(machine.heap, global.generic).count > 0)
      known.push_back(global.name->text);
  }
  return nearMiss(error.unknownName, std::move(known));
}

}  // namespace paralox
